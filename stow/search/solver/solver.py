"""Runs the solver's searches in turn until they find some solution. Failing to proves nothing."""

from collections.abc import Iterable
from random import Random

from stow.jobs import PASS, STEP, Job, paced, take_turns
from stow.rules.grid import Bitboard, squares
from stow.rules.level import Level, Position
from stow.search.budgets import bulk, slowness
from stow.search.common.board import Board
from stow.search.pushes import Push
from stow.search.solver.agenda import TASTES
from stow.search.solver.descent import GreedyDescent
from stow.search.solver.feature_search import FeatureSearch
from stow.search.solver.features import FeatureEvaluator, find_hindrances
from stow.search.solver.heights import Heights, find_heights, shaken
from stow.search.solver.novelty_search import NoveltySearch
from stow.search.solver.plan import make_plan
from stow.search.solver.side import SearchSide
from stow.search.solver.steering import Steering
from stow.search.solver.step_search import StepSearch
from stow.search.solver.unpacking import ParkingStyle

# For the first plan.
PARKING_STYLES = ParkingStyle(40, unmoved=3, shut_off=0.13), ParkingStyle(80, unmoved=1.5)
MOST_PAIRED = 250  # live squares; on a larger floor there are too many pairs
MOST_PUSHED = 150  # crates; with more, one position of the novelty search would hold up a frame
SHARES = 20  # to divide between the feature search and the two step searches
FEWEST_MACRO_SHARES, MOST_MACRO_SHARES = 4, 16
PUSHES_PER_SHARE = 11  # the feature search gets a share for so many pushes that the crates need in all
DESCENTS_FROM, FEATURE_SEARCHES_FROM = 200, 1500  # the steps from which steered searches join in
PAIRS_PER_STEP = 29, 11  # each side learns its pairs after a step for so many pairs of live squares


class Solver:
    """Searches for any solution from a position in which some crate is not home.

    `run` may be dropped at any yield, and `release` must follow. Its steps are the same on every device.
    Each `seed` gives a different search, and 0 the one that does best on most levels.
    """

    def __init__(
        self, level: Level, position: Position, winnable: Iterable[Position] = (), seed: int = 0
    ) -> None:
        self._level, self._position, self._winnable = level, position, winnable
        self._parts: list[SearchSide | FeatureSearch | StepSearch | Steering] = []
        self._seed, self._random = seed, Random(seed)
        self._steps = 0
        self._is_exhausted = False

    @property
    def nodes(self) -> float:
        """The memory that this search holds, in the nodes that a `Budget` counts."""
        return bulk(self._level.floor) * sum(part.nodes for part in self._parts)

    def run(self) -> Job[list[Push] | None]:
        """Return pushes to the solved board or to one of the `winnable` positions, or None on giving up."""
        return paced(self._run(), slowness(self._level.floor))

    def _run(self) -> Job[list[Push] | None]:
        forward, backward = make_sides(self._level, self._position)
        yield 100
        self._parts = [forward, backward]
        floor = backward.board.floor
        for position in self._winnable:
            if (crates := position.crates & floor).bit_count() == backward.start.bit_count():
                backward.add_start(crates, backward.board.flood(1 << position.player, floor ^ crates))
            yield 10
        heights = yield from find_heights(forward.board, backward.board)
        if self._seed:
            heights = [shaken(each, self._random) for each in heights]

        def is_over() -> bool:
            self._steps += 1
            return bool(forward.meeting) or self._is_exhausted

        yield from take_turns(*self._share_out(forward, backward, heights), until=is_over)
        if not forward.meeting:
            return None
        there = yield from forward.pushes(*forward.meeting)
        home = yield from backward.pushes(*forward.meeting)
        return _up_to(self._level.goals, self._position.crates, there + home)

    def _share_out(
        self, forward: SearchSide, backward: SearchSide, heights: list[Heights]
    ) -> list[tuple[Job[None], int]]:
        """Line up the jobs, each with its share of the effort.

        When the crates have far to go, macros and a plan do best. When they start near home, speed counts for
        more.
        """
        start, end = (
            sum(heights[0].get(crate, 0) for crate in squares(side.start)) for side in (forward, backward)
        )
        macros = max(FEWEST_MACRO_SHARES, min(MOST_MACRO_SHARES, (start - end) // PUSHES_PER_SHARE))
        pulls = (SHARES - macros) // 3
        self._parts.append(descent := GreedyDescent(backward, heights[1]))
        shares = [
            self._share(self._exhaust(descent.run()), pulls),
            (self._search_by_plan(forward, heights[0], macros, SHARES - macros - pulls), SHARES * STEP),
        ]
        if (live := forward.board.live.bit_count()) <= MOST_PAIRED:
            for side, per_step in zip((forward, backward), PAIRS_PER_STEP, strict=True):
                shares.append(self._share(side.learn_pairs(), 5, first_step=live * live // per_step))
        return shares

    def _search_by_plan(self, side: SearchSide, heights: Heights, macros: int, pushes: int) -> Job[None]:
        """Make a plan, and then run the searches that need one."""
        other, pace = side.opposite, slowness(self._level.floor)
        plan = yield from paced(make_plan(side, other.start, other.regions, PARKING_STYLES), pace)
        evaluator = FeatureEvaluator(side, plan, (yield from paced(find_hindrances(side.board), pace)))
        tastes = [taste.varied(self._random) for taste in TASTES] if self._seed else TASTES
        main = FeatureSearch(side, evaluator, tastes)
        self._parts += [main, steering := Steering(main, self._random)]
        shares = [self._share(self._exhaust(main.run()), macros)]
        if side.start.bit_count() <= MOST_PUSHED:
            self._parts.append(novelty := NoveltySearch(side, heights, plan))
            main.on_progress, novelty.on_progress = novelty.adopt, main.adopt
            shares.append(self._share(novelty.run(), pushes))
        shares += [
            self._share(steering.run_descents(other), pushes * 2 // 3, DESCENTS_FROM),
            self._share(steering.run_feature_searches(other), macros * 4 // 5, FEATURE_SEARCHES_FROM),
            self._share(steering.run_feature_searches(side), macros * 4 // 5, FEATURE_SEARCHES_FROM),
        ]
        yield from take_turns(*shares, until=lambda: self._is_exhausted)

    def _share(self, job: Job[None], steps: int, first_step: int = 0) -> tuple[Job[None], int]:
        """Give a job so many steps in each turn, once the solver has come to `first_step`."""

        def in_due_time() -> Job[None]:
            while self._steps < first_step:
                yield PASS
            yield from paced(job, slowness(self._level.floor))

        return in_due_time(), steps * STEP

    def _exhaust(self, search: Job[None]) -> Job[None]:
        """Run a search that leaves nothing out. If it ends, the others can do no better."""
        yield from search
        self._is_exhausted = True

    def release(self) -> Job[None]:
        while self._parts:
            yield from self._parts[-1].release()
            self._parts.pop()


def make_sides(level: Level, position: Position) -> tuple[SearchSide, SearchSide]:
    """Make the forward side and the backward one. To both, crates that are frozen on goals are walls."""
    grid, crates = level.grid, position.crates
    fixed = Board(grid, level.floor, level.goals, level.floor).frozen(crates) & level.goals
    floor, goals, crates = level.floor ^ fixed, level.goals ^ fixed, crates ^ fixed
    pushing, pulling = Board.both_ways(grid, floor, crates, goals)
    forward = SearchSide(pushing, crates, [grid.flood(1 << position.player, floor ^ crates)])
    backward = SearchSide(pulling, goals, pulling.areas(floor ^ goals))
    forward.opposite, backward.opposite = backward, forward
    return forward, backward


def _up_to(goals: Bitboard, crates: Bitboard, pushes: list[Push]) -> list[Push]:
    """Cut pushes short at the first win, as a macro may pass one on its way elsewhere."""
    for count, (crate, offset) in enumerate(pushes, start=1):
        crates ^= 1 << crate | 1 << crate + offset
        if crates == goals:
            return pushes[:count]
    return pushes
