"""What makes a level interesting rather than merely long. docs/levels.md defines each measure."""

from collections.abc import Iterator
from itertools import permutations
from operator import getitem
from typing import NamedTuple

from stow.jobs import Job
from stow.levels.pulls import Layer
from stow.levels.rooms import Room, around
from stow.rules.grid import Bitboard, Grid, Square, squares
from stow.rules.level import Position

FAR = 999  # the distance to a goal that cannot be reached


class Push(NamedTuple):
    crate: Square
    offset: int

    def after(self, crates: Bitboard) -> Position:
        return Position(self.crate, crates ^ 1 << self.crate ^ 1 << self.crate + self.offset)


class Solution(NamedTuple):
    """Of the solutions with the fewest pushes, one with the fewest changes and then the fewest lines."""

    changes: int
    lines: int
    pushes: tuple[Push, ...]

    def then(self, push: Push) -> "Solution":
        crate, offset = self.pushes[-1] if self.pushes else (0, 0)
        same_crate = push.crate == crate + offset
        same_line = same_crate and push.offset == offset
        return Solution(self.changes + (not same_crate), self.lines + (not same_line), (*self.pushes, push))


class Distances:
    """How many pushes a lone crate needs from each square to each goal."""

    def __init__(self, room: Room) -> None:
        goals = list(squares(room.goals))
        self._rows = {square: [FAR] * len(goals) for square in squares(room.floor)}
        for index, goal in enumerate(goals):
            for distance, ring in enumerate(_pull_rings(room, 1 << goal)):
                for square in squares(ring):
                    self._rows[square][index] = distance

    def nearest(self, crates: Bitboard) -> int:
        """The pushes needed if every crate could have its nearest goal."""
        return sum(min(self._rows[crate]) for crate in squares(crates))

    def matching(self, crates: Bitboard) -> int:
        """The pushes needed if no crate were ever in the way. Par less this is the detour."""
        rows = [self._rows[crate] for crate in squares(crates)]
        return min(sum(map(getitem, rows, goals)) for goals in permutations(range(len(rows))))


def _pull_rings(room: Room, ring: Bitboard) -> Iterator[Bitboard]:
    floor, stride, seen = room.floor, room.grid.stride, ring
    while ring:
        yield ring
        reached = 0
        for step in (1, stride):
            reached |= ring << step & floor >> step | ring >> step & floor << step
        ring = reached & floor & ~seen
        seen |= ring


def pushes_from(room: Room, crates: Bitboard, region: Bitboard) -> Iterator[Push]:
    free = room.floor & ~crates
    for step in (1, room.grid.stride):
        for crate in squares(crates & region << step & free >> step):
            yield Push(crate, step)
        for crate in squares(crates & region >> step & free << step):
            yield Push(crate, -step)


def plainest_solution(room: Room, layers: list[Layer], start: Position) -> Job[Solution]:
    """`start` is in the last layer. Follows every push that leads one layer nearer to the first."""
    best = {(start, 0): Solution(0, 0, ())}  # by position and the direction of the last push
    for layer in reversed(layers[:-1]):
        reached: dict[tuple[Position, int], Solution] = {}
        for count, (((player, crates), _), solution) in enumerate(best.items()):
            if count % 16 == 0:
                yield
            for push in pushes_from(room, crates, room.grid.flood(1 << player, room.floor ^ crates)):
                after = push.after(crates)
                if layer.get(after.crates, 0) >> after.player & 1:
                    longer = solution.then(push)
                    reached[after, push.offset] = min(longer, reached.get((after, push.offset), longer))
        best = reached
    return min(best.values())


def idle_floor(room: Room, start: Position, solution: Solution) -> Bitboard:
    """The floor that the solution never comes next to."""
    position, trodden = start, room.goals
    for push in solution.pushes:
        free = room.floor ^ position.crates
        trodden |= _walk(room.grid, free, position.player, push.crate - push.offset) | 1 << push.crate
        position = push.after(position.crates)
    return room.floor & ~around(room.grid, trodden)


def idle_crates(start: Position, solution: Solution) -> Bitboard:
    """The crates that the solution never moves."""
    idle = start.crates
    for push in solution.pushes:
        idle &= ~(1 << push.crate)
    return idle


def _walk(grid: Grid, free: Bitboard, source: Square, target: Square) -> Bitboard:
    """The squares of one shortest walk."""
    rings = [1 << source]
    while not rings[-1] >> target & 1:
        rings.append(grid.spread(rings[-1]) & free)
    walk = here = 1 << target
    for ring in reversed(rings[:-1]):
        options = grid.spread(here) & ring
        here = options & -options
        walk |= here
    return walk
