"""The packing plan: the order in which to fill the targets, and where to park crates on the way."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from stow.jobs import Job
from stow.rules.grid import Bitboard, Square, squares
from stow.search.common.macros import MOST_MACROS, ends_of
from stow.search.solver.side import SearchSide
from stow.search.solver.unpacking import ParkingStyle, unpack

MOST_REMEMBERED = 2000  # answers, in one table


class PackingStage(NamedTuple):
    """Once all of `needs` have crates, the squares of `fills` may be filled in any order.

    A square's *sources* are those from which a lone crate can get to it, past the crates packed before it.
    A stage that only moves a parked crate on takes no new crate, and so has no sources.
    """

    needs: Bitboard
    fills: Bitboard
    to_go: int  # the macros that the plan has left, if none of `fills` were filled
    sources: dict[Square, Bitboard]  # for each square that takes a new crate
    later_sources: Counter[Bitboard]  # how many squares of later stages have each set of sources
    too_soon: Bitboard  # the targets on which a crate would bar the way to one that is to be filled first


class PackingPlan(dict[Bitboard, tuple[int, PackingStage]]):
    """Tells how far a position has got in filling the `targets` in a workable order.

    A key is the crates on the plan's `squares`. Its value is the macros that the plan has left, and the stage
    that it is at. It fills as it is asked.
    """

    def __init__(self, targets: Bitboard, stages: list[PackingStage], zones: list[Bitboard]) -> None:
        self.targets, self.zones = targets, zones
        self.stages = stages  # in reverse order
        self.squares = 0
        for stage in stages:
            self.squares |= stage.fills

    def __missing__(self, crates: Bitboard) -> tuple[int, PackingStage]:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        for stage in self.stages:
            if crates & stage.needs == stage.needs:
                self[crates] = progress = stage.to_go - (crates & stage.fills).bit_count(), stage
                return progress
        raise AssertionError("the first stage needs nothing")


def make_plan(
    side: SearchSide, targets: Bitboard, regions: list[Bitboard], styles: Iterable[ParkingStyle]
) -> Job[PackingPlan]:
    """Plan a side's way to these crates and regions, by reversing how the other side takes them apart.

    The styles are tried in turn until one takes them wholly apart. Failing that, the furthest will do.
    """
    attempts = []
    for style in styles:
        attempts.append(attempt := (yield from unpack(side.opposite, targets, regions, style)))
        if attempt[0].bit_count() <= (targets & side.start).bit_count():
            break
    fillings = list(filter(None, min(attempts, key=lambda attempt: attempt[0].bit_count())))
    stages, later_sources = [], Counter[Bitboard]()
    to_go = too_soon = 0
    for needs, fills in reversed(list(zip([0, *fillings], fillings, strict=False))):
        is_parking = bool(needs & ~fills)
        sources = yield from _find_sources(side.opposite, 0 if is_parking else fills ^ needs, needs)
        not_due = targets & ~(needs | fills)
        too_soon &= not_due
        for end, its_sources in sources.items():
            if its_sources.bit_count() <= MOST_MACROS:
                too_soon |= yield from _find_bars(side.opposite, end, needs, not_due ^ too_soon)
        stages.append(PackingStage(needs, fills, to_go + fills.bit_count(), sources, later_sources, too_soon))
        later_sources = Counter(sources.values()) + later_sources
        to_go += (fills & ~needs).bit_count()
    return PackingPlan(targets, stages, (yield from find_zones(stages, side.board.floor)))


def find_zones(stages: list[PackingStage], floor: Bitboard) -> Job[list[Bitboard]]:
    """Divide the floor that no stage fills into *zones*. All crates in a zone can supply the same squares."""
    for stage in stages:
        floor &= ~stage.fills
    first_stage, zones = stages[-1], [floor]
    for sources in dict.fromkeys([*first_stage.sources.values(), *first_stage.later_sources]):
        zones = [part for zone in zones for part in (zone & sources, zone & ~sources) if part]
        yield 1 + len(zones) // 4
    return zones


def _find_sources(opposite: SearchSide, ends: Bitboard, packed: Bitboard) -> Job[dict[Square, Bitboard]]:
    """Find the sources of each of `ends`. On a large floor they all share one generous guess."""
    at_most = opposite.board.reachable_from(ends, opposite.board.floor ^ packed) & opposite.board.live | ends
    yield 20
    sources = dict.fromkeys(squares(ends), at_most)
    if at_most.bit_count() <= MOST_MACROS:
        for end in sources:
            sources[end] = yield from _lone_reach(opposite, end, packed)
    return sources


def _find_bars(opposite: SearchSide, end: Square, packed: Bitboard, suspects: Bitboard) -> Job[Bitboard]:
    """Those of `suspects` on which one more crate would leave no way to `end` from any starting square."""

    def has_way(walls: Bitboard) -> Job[bool]:
        board = opposite.board
        starts = board.targets & ~(1 << end) & board.reachable_from(1 << end, board.floor ^ walls)
        yield 12
        return bool(starts and starts & (yield from _lone_reach(opposite, end, walls, until=starts)))

    bars = 0
    if suspects and (yield from has_way(packed)) and not (yield from has_way(packed | suspects)):
        for suspect in squares(suspects):
            if not (yield from has_way(packed | 1 << suspect)):
                bars |= 1 << suspect
    return bars


def _lone_reach(side: SearchSide, crate: Square, walls: Bitboard, until: Bitboard = 0) -> Job[Bitboard]:
    """Where one crate can be moved among walls, with the player starting on any side of it."""
    board, reach = side.board, 1 << crate
    beside = board.grid.spread(reach) & (free := board.floor ^ walls ^ reach)
    while beside and not reach & until:
        region = board.flood(beside & -beside, free)
        beside &= ~region
        yield 10
        macros = yield from side.macros.of(crate, walls | 1 << crate, region, until=until)
        if len(macros) > MOST_MACROS:  # the list was cut short
            return board.reachable_from(1 << crate, board.floor ^ walls) & board.live | reach
        reach |= ends_of(macros)
    return reach
