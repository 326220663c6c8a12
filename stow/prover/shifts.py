"""The pushes of a level, or its pulls. Every search runs either way through this one interface."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from stow.prover.deadlocks import dead_squares, frozen_crates
from stow.rules.grid import Bitboard, Square, squares
from stow.rules.level import Level

K = TypeVar("K")
V = TypeVar("V")
Push: TypeAlias = tuple[Square, int]  # where the crate stands, and what the push adds to that

MEMO_SIZE = 2048


class Memo(dict[K, V]):
    """Works out a value when it is first asked for. Starts afresh when full, so it stays small."""

    def __init__(self, work_out: Callable[[K], V], size: int = MEMO_SIZE) -> None:
        self._work_out, self._size = work_out, size

    def __missing__(self, key: K) -> V:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Shift:
    """One crate moved by one square, by a push or a pull."""

    __slots__ = ("blockers", "change", "neighbours", "number", "player", "push", "stand", "target")

    def __init__(self, way: "Way", source: Square, side: int) -> None:
        offset = way.offsets[side]
        self.number = 4 * source + side + 1
        self.stand = 1 << source + offset  # the player, before
        if way.pulls:
            self.target = source + offset
            self.player = self.blockers = 1 << self.target + offset  # the player, after
            self.push = (self.target, -offset)
            self.neighbours = 0
        else:
            self.target = source - offset
            self.player, self.blockers = 1 << source, 1 << self.target
            self.push = (source, -offset)
            self.neighbours = way.grid.spread(self.blockers) ^ self.blockers
        self.change = 1 << source | 1 << self.target


class Way:
    """Pushing towards the goals, or pulling towards the crates' first squares. Either are `homes`."""

    def __init__(self, level: Level, homes: Bitboard, live: Bitboard, pulls: bool) -> None:
        self.grid, self.floor, self.stride = level.grid, level.floor, level.grid.stride
        self.homes, self.live, self.pulls = homes, live, pulls
        self.offsets = (-1, 1, -self.stride, self.stride)
        self.made: dict[int, Shift] = {}
        self._left, self._right, self._above, self._below = map(self._menu, range(4))

    def shifts(self, crates: Bitboard, region: Bitboard) -> tuple[Shift, ...]:
        """What the walls allow of the crates beside `region`. The caller checks each one's blockers."""
        stride = self.stride
        return (
            self._left[region << 1 & crates]
            + self._right[region >> 1 & crates]
            + self._above[region << stride & crates]
            + self._below[region >> stride & crates]
        )

    def freezes(self, crates: Bitboard) -> bool:
        return frozen_crates(crates, self.floor, self.live, self.stride) & ~self.homes != 0

    def _menu(self, side: int) -> Memo[Bitboard, tuple[Shift, ...]]:
        offset, made = self.offsets[side], self.made
        if self.pulls:
            movable = _moved(self.live, -offset) & _moved(self.floor, -2 * offset)
        else:
            movable = _moved(self.live, offset) & _moved(self.floor, -offset)

        def shifts_of(crates: Bitboard) -> tuple[Shift, ...]:
            found = []
            for source in squares(crates & movable):
                if (number := 4 * source + side + 1) not in made:
                    made[number] = Shift(self, source, side)
                found.append(made[number])
            return tuple(found)

        return Memo(shifts_of)


def _moved(bits: Bitboard, offset: int) -> Bitboard:
    return bits << offset if offset > 0 else bits >> -offset


def pushing(level: Level) -> Way:
    return Way(level, level.goals, level.floor ^ dead_squares(level), pulls=False)


def pulling(level: Level, crates: Bitboard, live: Bitboard) -> Way:
    """Pulls keep to the `live` squares that one of these crates could be pushed to."""
    floor, stride = level.floor, level.grid.stride
    reached, before = crates, 0
    while reached != before:
        before = reached
        for step in (1, stride):
            reached |= ((reached & floor << step) << step | (reached & floor >> step) >> step) & live
    return Way(level, crates, reached, pulls=True)
