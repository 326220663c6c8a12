"""Makes a puzzle: pull the crates far from their goals, then keep each change that makes it better."""

from collections.abc import Callable
from dataclasses import dataclass

from stow.jobs import Job
from stow.levels.chance import Chance
from stow.levels.measures import Distances, Solution, idle_crates, idle_floor, plainest_solution
from stow.levels.pulls import Layer, pull_layers
from stow.levels.rooms import Room, vary
from stow.rules.grid import Bitboard
from stow.rules.level import Level, Position

SHORTLIST = 24  # how many starts are compared by their detour
OVERHEAD = 150  # what judging a room costs beside its search, in states


@dataclass(frozen=True)
class Puzzle:
    room: Room
    start: Position
    solution: Solution
    detour: int
    idle_floor: Bitboard

    @property
    def par(self) -> int:
        return len(self.solution.pushes)

    @property
    def waste(self) -> int:
        """Squares and crates that play no part."""
        return (self.idle_floor | idle_crates(self.start, self.solution)).bit_count()

    def level(self) -> Level:
        return self.room.furnished(self.start)


def interest(puzzle: Puzzle) -> int:
    """Crates that get in each other's way count for most. Clutter and waste count against."""
    room, solution = puzzle.room, puzzle.solution
    thought = 6 * solution.changes + 2 * solution.lines + 2 * puzzle.detour + 2 * puzzle.par
    scattered = room.goals & ~_neighbours(room)
    return thought - room.corners() - room.floor.bit_count() - 3 * scattered.bit_count() - 8 * puzzle.waste


def _neighbours(room: Room) -> Bitboard:
    goals, stride = room.goals, room.grid.stride
    return goals << 1 | goals >> 1 | goals << stride | goals >> stride


class Generator:
    """Counts the states that it spends, so that a budget means the same on every device."""

    def __init__(
        self, chance: Chance, max_par: int, max_states: int, score: Callable[[Puzzle], int] = interest
    ) -> None:
        """`max_states` caps the search of any one room."""
        self._chance = chance
        self._max_par = max_par
        self._max_states = max_states
        self._score = score
        self.spent = 0

    def pose(self, room: Room) -> Job[Puzzle | None]:
        """The farthest start in this room. None if no crate can be pulled."""
        layers = yield from pull_layers(room, self._max_par, self._max_states)
        self.spent += OVERHEAD + sum(map(len, layers))
        if len(layers) == 1:
            return None
        distances = Distances(room)
        yield
        crates = yield from _nearest_looking(layers[-1], distances)
        start = Position(_open_square(room, crates, layers[-1][crates]), crates)
        solution = yield from plainest_solution(room, layers, start)
        detour = len(solution.pushes) - distances.matching(crates)
        return Puzzle(room, start, solution, detour, idle_floor(room, start, solution))

    def climb(self, puzzle: Puzzle, states: int, slack: int = 0) -> Job[Puzzle]:
        """The best puzzle found by varying this one. A step may lose `slack` points, to leave a peak."""
        limit = self.spent + states
        best, best_score = puzzle, self._score(puzzle)
        score = best_score
        tried = {puzzle.room}
        while self.spent < limit:
            yield
            self.spent += 1
            room = puzzle.room.with_floor(puzzle.room.floor & ~puzzle.room.doubled(puzzle.idle_floor))
            if room in tried or not room.is_sound():
                room = vary(self._chance, puzzle.room)
            if room in tried or not room.is_sound():
                continue
            tried.add(room)
            rival = yield from self.pose(room)
            if rival and (rival_score := self._score(rival)) >= score - self._chance.below(slack + 1):
                puzzle, score = rival, rival_score
                if score >= best_score:
                    best, best_score = puzzle, score
        return best


def _nearest_looking(layer: Layer, distances: Distances) -> Job[Bitboard]:
    """All these sets of crates are equally far from solved. The one that looks nearest is the surprise."""
    sets = list(layer)
    ranked = []
    for crates in sets[:: 1 + len(sets) // SHORTLIST]:
        ranked.append((distances.matching(crates), crates))
        yield
    return min(ranked)[1]


def _open_square(room: Room, crates: Bitboard, region: Bitboard) -> int:
    """Where the player starts: if it can be helped, not on a goal, and beside a crate."""
    options = region & ~room.goals or region
    options = options & room.grid.spread(crates) or options
    return options.bit_length() - 1
