"""Takes the finished board apart, to learn in what order it can be put together."""

from collections import Counter
from heapq import heappop, heappush, nsmallest
from itertools import count
from typing import NamedTuple, TypeAlias

from stow.jobs import Job
from stow.rules.grid import Bitboard, Square, squares
from stow.search.common.augmenting import Claims, augment
from stow.search.common.macros import MOST_MACROS, ends_of
from stow.search.solver.side import SearchSide

Rank: TypeAlias = tuple[float, int]  # less is better
Group: TypeAlias = tuple[int, int]  # how many crates are left, and how many of those are unmoved

PATIENCE = 6  # states taken with no gain, after which every other one is from a neglected group
PARKINGS_KEPT = 40  # the best parking moves from each position in which no crate can leave
# What counts against a way of parking, beside its style. A crate that is left in the way counts 1 or 2.
PARKED = 0.35  # each parking move since a crate last left
PER_STEP = -0.11  # each step of the last one: a crate that is taken far leaves room for those that follow


class UnpackingState(NamedTuple):
    """A point that the search has reached in taking the board apart."""

    history: tuple[Bitboard, ...]  # the crates on the board, latest first
    region: Bitboard
    claims: Claims  # the exits taken, by the set of all those that their crates could have left by
    cost: int  # the parking moves since a crate last left


class ParkingStyle(NamedTuple):
    """How long the search goes on parking crates, and what counts against a way of parking them."""

    most_positions: int  # from which no crate can leave
    unmoved: float = 0  # each crate that is still on a square of the finished board
    shut_off: float = 0  # each square that the player cannot reach


class Frontier:
    """Holds the states that wait, in groups by how many crates are left and how many are unmoved.

    One crate may leave only because another was parked where it blocks the rest for good. No more parking
    mends that, so a search that has stalled also gives turns to the groups that it had left behind.
    """

    def __init__(self, start: Bitboard, most_kept: int) -> None:
        self._start, self._most_kept = start, most_kept
        self._groups: dict[Group, list[tuple[Rank, int, UnpackingState]]] = {}  # heaps, none of them empty
        self._turns = Counter[Group]()
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._groups)

    def add(self, rank: Rank, state: UnpackingState) -> None:
        crates = state.history[0]
        heap = self._groups.setdefault((crates.bit_count(), (crates & self._start).bit_count()), [])
        heappush(heap, (rank, next(self._order), state))
        if len(heap) > 2 * self._most_kept:
            heap[:] = nsmallest(self._most_kept, heap)

    def pop_best(self) -> UnpackingState:
        """Take the state of lowest rank among those with the fewest crates."""
        return self._pop(min(self._groups, key=lambda group: (group[0], self._groups[group][0])))

    def pop_neglected(self) -> UnpackingState:
        """Take the best state of the group that has had the fewest such turns."""
        group = min(self._groups, key=lambda group: (self._turns[group], group))
        self._turns[group] += 1
        return self._pop(group)

    def _pop(self, group: Group) -> UnpackingState:
        state = heappop(self._groups[group])[2]
        if not self._groups[group]:
            del self._groups[group]
        return state


def unpack(
    side: SearchSide, start: Bitboard, regions: list[Bitboard], style: ParkingStyle
) -> Job[tuple[Bitboard, ...]]:
    """Move the crates away from `start`, and take each off once it can reach an exit of its own.

    An *exit* is a target of this side. When no crate can leave, one is *parked* somewhere else. Returns the
    crates on the board after each change, latest first. If the search gives up, that is the furthest that it
    got.
    """
    exits, frontier = side.board.targets & ~start, Frontier(start, style.most_positions)
    for region in regions:
        frontier.add((0, -region.bit_count()), UnpackingState((start,), region, {}, 0))
    seen: dict[Bitboard, Bitboard] = {}
    best: tuple[Bitboard, ...] = (start,)
    parkings = 0
    stalled = 0  # the states taken since the best last improved
    state: UnpackingState | None = None  # when crates leave, what remains goes before any state that waits
    while (state or frontier) and parkings < style.most_positions:
        if not state:
            stalled += 1
            looks_back = stalled > PATIENCE and stalled % 2 == 0
            state = frontier.pop_neglected() if looks_back else frontier.pop_best()
            yield 5
        history, region, claims, cost = state
        crates = history[0]
        if seen.get(crates, 0) & region:
            state = None
            continue
        seen[crates] = seen.get(crates, 0) | region
        if crates.bit_count() < best[0].bit_count():
            best, stalled = history, 0
        if start.bit_count() - crates.bit_count() == exits.bit_count():
            break
        if state := (yield from _take_off(side, state, exits)):
            continue
        parkings += 1
        for price, shut, _, after, reach in (yield from _parkings(side, crates, region)):
            price += PARKED * cost + style.unmoved * (after & start).bit_count()
            parked = UnpackingState((after, *history), reach, claims, cost + 1)
            frontier.add((price + style.shut_off * shut, shut), parked)
    return best


def _take_off(side: SearchSide, state: UnpackingState, exits: Bitboard) -> Job[UnpackingState | None]:
    """The state after the next crates have left, or None if none can."""
    board, crates, claims, reaches = side.board, state.history[0], dict(state.claims), {}
    for crate in squares(board.movable(crates, state.region)):
        reaches[crate] = yield from _exits_of(side, crate, crates, state.region, exits)
    if not (gone := (yield from _leavers(reaches, claims, exits, board.targets))):
        return None
    after = crates ^ gone
    return UnpackingState((after, *state.history), board.flood(state.region, board.floor ^ after), claims, 0)


def _exits_of(
    side: SearchSide, crate: Square, crates: Bitboard, region: Bitboard, exits: Bitboard
) -> Job[Bitboard]:
    """The exits that one crate can get to while the others stay."""
    at_most = exits & side.board.reachable_from(1 << crate, side.board.floor ^ crates ^ 1 << crate)
    yield 10
    if not at_most:
        return 0
    macros = yield from side.macros.of(crate, crates, region)
    return at_most if len(macros) > MOST_MACROS else exits & ends_of(macros)


def _leavers(
    reaches: dict[Square, Bitboard], claims: Claims, exits: Bitboard, staying: Bitboard
) -> Job[Bitboard]:
    """Choose the crates that leave together, and give each an exit.

    Those that can reach the most exits go first. One that is already on a target goes only if no other can.
    """
    gone = most = 0
    for crate in sorted(reaches, key=lambda crate: (staying >> crate & 1, -reaches[crate].bit_count())):
        if gone and staying >> crate & 1:
            break
        is_as_free = 3 * reaches[crate].bit_count() > 2 * most
        if is_as_free and (yield from _give_exit(reaches[crate], claims, exits)):
            gone |= 1 << crate
            most = max(most, reaches[crate].bit_count())
        yield 2 + reaches[crate].bit_count() // 2
    return gone


def _give_exit(reach: Bitboard, claims: Claims, exits: Bitboard) -> Job[bool]:
    """Find an exit within its reach for one more crate, if need be by giving earlier crates other exits."""
    claims.setdefault(reach, 0)
    if (yield from augment(exits ^ sum(claims.values()), claims, {reach: 1})) is None:
        return True
    if not claims[reach]:
        del claims[reach]
    return False


def _parkings(
    side: SearchSide, crates: Bitboard, region: Bitboard
) -> Job[list[tuple[float, int, int, Bitboard, Bitboard]]]:
    """The best ways to park a crate: out of everyone's way, and leaving others free to move.

    Each is (price, squares shut off, steps, crates, region).
    """
    board, parkings = side.board, []
    for crate in squares(board.movable(crates, region)):
        macros = yield from side.macros.of(crate, crates, region)
        for target, reach, steps, areas, arcs, _ in macros[1:]:
            after = crates ^ 1 << crate | 1 << target
            movable = min(board.movable(after, reach).bit_count(), 4)
            price = (arcs > 1) + (areas > 1) + PER_STEP * steps - movable / 2
            parkings.append((price, (board.floor ^ after ^ reach).bit_count(), steps, after, reach))
        parkings = sorted(parkings)[:PARKINGS_KEPT]
        yield 8 + 4 * len(macros)
    return parkings
