"""The endless and daily levels. A number or a date gives the same level on every device."""

from dataclasses import dataclass
from datetime import date

from stow.jobs import Job
from stow.levels.chance import Chance
from stow.levels.generator import Generator, Puzzle, interest
from stow.levels.rooms import Symmetry, sketch, with_another_goal
from stow.rules.grid import Grid
from stow.rules.level import Level

MIN_PAR, MAX_PAR = 18, 45
MIN_DETOUR = 4
SKETCHES = 6
STATES_A_ROOM = 4_000

# Width, height and crates. A fourth crate is affordable only where the floor is small.
RECIPES = (
    (7, 7, 4),
    (8, 7, 3),
    (8, 7, 4),
    (8, 8, 3),
    (8, 8, 4),
    (9, 7, 3),
    (9, 7, 4),
    (9, 8, 3),
    (9, 9, 3),
    (10, 7, 3),
    (10, 8, 3),
    (11, 7, 3),
    (11, 8, 3),
)
# The climb's budget in states with two crates, three and four. Few crates shape a room cheaply.
STAGES = {3: (12_000, 40_000), 4: (6_000, 16_000, 30_000)}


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
    width, height, crates = chance.pick(RECIPES)
    puzzle = None
    for states in STAGES[crates]:
        openings = []
        for _ in range(SKETCHES):
            if puzzle:
                room = with_another_goal(chance, puzzle.room)
            else:
                room = yield from sketch(chance, Grid(width, height), Symmetry.NONE, goals=2)
            if opening := (yield from generator.pose(room)):
                openings.append(opening)
        if not openings:
            return None
        puzzle = yield from generator.climb(max(openings, key=interest), states)
    return puzzle
