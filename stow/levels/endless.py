"""The endless and daily levels. A number or a date gives the same level on every device."""

from dataclasses import dataclass
from datetime import date

from stow.jobs import Job
from stow.levels.chance import Chance
from stow.levels.generator import Generator, Puzzle, interest
from stow.levels.rooms import Symmetry, sketch, with_another_goal
from stow.rules.grid import Grid
from stow.rules.level import Level

MIN_PAR, MAX_PAR = 15, 40
MIN_DETOUR = 4
SIZES = ((7, 7), (8, 7), (8, 8), (9, 7), (9, 8), (9, 9), (10, 7), (10, 8), (11, 7), (11, 8))
SKETCHES = 8
STATES_A_ROOM = 5_000
STATES_A_STAGE = (15_000, 45_000)  # with two crates, then with three


@dataclass(frozen=True)
class Generated:
    level: Level
    par: int


def endless(number: int) -> Job[Generated]:
    return _generate(Chance(2 * number))


def daily(day: date) -> Job[Generated]:
    return _generate(Chance(2 * day.toordinal() + 1))


def _generate(chance: Chance) -> Job[Generated]:
    while True:
        puzzle = yield from _attempt(chance)
        if puzzle and puzzle.par >= MIN_PAR and puzzle.detour >= MIN_DETOUR and not puzzle.waste:
            return Generated(puzzle.level(), puzzle.par)


def _attempt(chance: Chance) -> Job[Puzzle | None]:
    generator = Generator(chance, MAX_PAR, STATES_A_ROOM)
    grid = Grid(*chance.pick(SIZES))
    puzzle = None
    for states in STATES_A_STAGE:
        openings = []
        for _ in range(SKETCHES):
            if puzzle:
                room = with_another_goal(chance, puzzle.room)
            else:
                room = yield from sketch(chance, grid, Symmetry.NONE, goals=2)
            if opening := (yield from generator.pose(room)):
                openings.append(opening)
        if not openings:
            return None
        puzzle = yield from generator.climb(max(openings, key=interest), states)
    return puzzle
