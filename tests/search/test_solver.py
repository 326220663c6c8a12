import gc
import weakref
from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from stow.jobs import Budget, finish, take_turns
from stow.rules.grid import squares
from stow.rules.moves import replay
from stow.search import portfolio
from stow.search.analysis import Analysis
from stow.search.common.board import Board
from stow.search.common.macros import MacroGenerator
from stow.search.pushes import spell_out
from stow.search.solver import pruning, unpacking
from stow.search.solver.clearing import ClearingTest
from stow.search.solver.descent import GreedyDescent
from stow.search.solver.feature_search import FeatureSearch
from stow.search.solver.features import EMPTY, STRANDED, FeatureEvaluator, find_hindrances
from stow.search.solver.heights import find_heights
from stow.search.solver.novelty_search import NoveltySearch
from stow.search.solver.plan import PackingPlan, PackingStage, find_zones, make_plan
from stow.search.solver.pruning import Pruner
from stow.search.solver.solver import PARKING_STYLES, Solver, make_sides
from stow.search.solver.steering import Steering
from stow.search.solver.supply import Supply
from stow.search.solver.unpacking import Frontier, UnpackingState, unpack
from tests.search.brute import answers, bits, every_position, random_level
from tests.search.full_size import positions_along
from tests.search.reference import read_set, warehouse
from tests.support import level, shared

SEEDS = range(14)
DEAD_END = """
    ###########
    #     #####
    # $$$  ...#
    #  @  #####
    ###########"""
TOO_HARD = """
    ################
    #......#       #
    #......# $$ $$ #
    #..##.## $ $ $ #
    #.#  $  $ # $  #
    #.# $ #$ $  $# #
    #.  #$  $ $ $ @#
    ##  #   #      #
    ################"""


def solve(board, position, winnable=()):
    """Where the solver's pushes lead, by the rules."""
    solver = Solver(board, position, winnable)
    pushes = finish(solver.run())
    finish(solver.release())
    return pushes and replay(board, finish(spell_out(board, position, pushes)), position).position


def plan_for(side):
    return finish(make_plan(side, side.opposite.start, side.opposite.regions, PARKING_STYLES))


def evaluator_for(side):
    return FeatureEvaluator(side, plan_for(side), finish(find_hindrances(side.board)))


def some_positions(seed, count, *, winnable):
    board, known = random_level(seed), answers(random_level(seed))[0]
    positions = [
        each for each in every_position(board) if (each in known) == winnable and known.get(each) != 0
    ]
    return Random(seed).sample(positions, min(count, len(positions)))


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("seed", SEEDS)
def test_it_wins_exactly_the_positions_that_can_be_won(seed):
    board = random_level(seed)
    for position in some_positions(seed, 12, winnable=True):
        assert board.is_solved(solve(board, position))
    for position in some_positions(seed, 12, winnable=False):
        assert solve(board, position) is None


@pytest.mark.sweep(every=5)
@pytest.mark.parametrize("seed", SEEDS)
def test_each_search_finds_a_solution_alone(seed):
    for position in some_positions(seed, 6, winnable=True):
        for way in (0, 1):
            side = make_sides(random_level(seed), position)[way]
            finish(FeatureSearch(side, evaluator_for(side)).run())
            assert side.meeting
        forward, backward = make_sides(random_level(seed), position)
        heights = finish(find_heights(forward.board, backward.board))
        finish(GreedyDescent(backward, heights[1]).run())
        assert backward.meeting
        forward, _ = make_sides(random_level(seed), position)
        finish(NoveltySearch(forward, heights[0], plan_for(forward)).run())
        assert forward.meeting


def some_steerings(seed):
    """The two sides of some winnable positions, each with steering by a search that has just begun."""
    for position in some_positions(seed, 6, winnable=True):
        forward, backward = make_sides(random_level(seed), position)
        main = FeatureSearch(forward, evaluator_for(forward))
        finish(main.run(most_positions=3))
        yield forward, backward, Steering(main, Random(seed))


@pytest.mark.sweep(every=5)
@pytest.mark.parametrize("seed", SEEDS)
def test_steered_searches_find_a_solution_between_them(seed):
    for forward, backward, steering in some_steerings(seed):
        searches = [(steering.run_feature_searches(side), 50) for side in (backward, forward)]
        assert any(forward.meeting for _ in islice(take_turns(*searches, until=lambda: False), 100_000))


@pytest.mark.sweep(every=5)
@pytest.mark.parametrize("seed", SEEDS)
def test_steered_descents_find_a_solution_and_leave_the_first_descent_its_own_record(seed):
    for forward, backward, steering in some_steerings(seed):
        descents = steering.run_descents(backward)
        assert any(forward.meeting for _ in islice(descents, 100_000))
        assert not any(backward.stepped)


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_the_pruner_learns_rules_out_a_winnable_position(seed, monkeypatch):
    monkeypatch.setattr(pruning, "CREDIT", 10**6)  # so that the clearing test sees every position
    board, winnable = random_level(seed), answers(random_level(seed))[0]
    pruner = Pruner(MacroGenerator(Board.of(board)))
    states = {
        (each.crates, board.region(each)): each for each in every_position(board) if not board.is_solved(each)
    }
    for (crates, region), position in states.items():
        assert not (finish(pruner.is_lost(crates, region, next(squares(crates)))) and position in winnable)
    for (crates, region), position in states.items():
        assert not (pruner.has_learned_deadlock(crates, region, since=0) and position in winnable)


def test_the_clearing_test_blames_only_the_crates_that_keep_each_other_from_the_goals():
    board = level("""
        ##########
        #   ##   #
        # $$   $ #
        #   ## ..#
        ###### @.#
        ##########""")
    test = ClearingTest(MacroGenerator(Board.of(board)), lambda *_: False)
    *tangled, free = squares(board.start.crates)
    region = board.region(board.start)
    assert finish(test.lost_group(board.start.crates, region)) == bits(tangled)
    assert not finish(test.lost_group(bits([tangled[1], free]), region))


def test_two_searches_may_prove_the_same_corral_lost_at_once():
    board = level("""
        #######
        #  $ .#
        #  $ .#
        #### @#
        #######""")
    position = board.start.crates, board.region(board.start), next(squares(board.start.crates))
    steps = sum(1 for _ in Pruner(MacroGenerator(Board.of(board))).is_lost(*position))
    for head_start in range(steps):
        pruner = Pruner(MacroGenerator(Board.of(board)))
        list(islice(first := pruner.is_lost(*position), head_start))
        assert any(finish(pruner.is_lost(*position)) for _ in range(5))
        assert finish(first)


def macros_by_flooding(board, crate, crates, region):
    floor = board.floor ^ crates ^ 1 << crate
    found = [(crate, region)]
    for square, region in found:
        for target, end, stand, room, player in board.steps(square):
            if (
                region & stand
                and floor & room
                and (after := (target, board.flood(player, floor ^ end))) not in found
            ):
                found.append(after)
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_macros_and_their_features_are_as_if_worked_out_afresh(seed):
    """One side serves a whole walk, so that what it remembers of earlier splits is tested too."""
    random = Random(seed)
    for position in some_positions(seed, 2, winnable=True):
        for side in make_sides(random_level(seed), position):
            board, crates, region = side.board, side.start, side.regions[0]
            evaluator = evaluator_for(side)
            for _ in range(30):
                if not (movable := list(squares(board.movable(crates, region)))):
                    crates, region = side.start, random.choice(side.regions)
                    continue
                crate, corrals = random.choice(movable), board.areas(board.floor ^ crates ^ region)
                macros = finish(side.macros.of(crate, crates, region))
                assert [macro[:2] for macro in macros] == macros_by_flooding(board, crate, crates, region)
                best, others = finish(
                    evaluator.moves(crates, region, crate, corrals, evaluator.features(crates, corrals), {})
                )
                features, _, target, region = random.choice(best + others)
                crates = crates ^ 1 << crate | 1 << target
                afresh = evaluator.features(crates, board.areas(board.floor ^ crates ^ region))
                assert (features[:2], features[3:]) == (afresh[:2], afresh[3:])
                assert features[2] >= afresh[2]  # two far sides of a crate may meet


def test_the_plan_fills_a_dead_end_from_the_back():
    board = level(DEAD_END)
    _, backward = make_sides(board, board.start)
    goals = list(squares(board.goals))
    history = finish(unpack(backward, backward.start, backward.regions, PARKING_STYLES[0]))
    assert history == (
        0,
        bits(goals[2:]),
        bits(goals[1:]),
        bits(goals),
    )


def test_the_planner_takes_the_fewest_crates_first_but_can_give_every_group_a_turn():
    frontier = Frontier(start=0b00111, most_kept=10)
    for crates, rank in [(0b00111, 0), (0b01011, 2), (0b10011, 1), (0b00011, 9), (0b00101, 8), (0b01001, 7)]:
        frontier.add((rank, 0), UnpackingState((crates,), 0, {}, 0))
    assert frontier.pop_best().history == (0b01001,)
    turns = [frontier.pop_neglected().history[0] for _ in range(5)]
    assert turns == [0b00101, 0b10011, 0b00111, 0b00011, 0b01011] and not frontier


def test_a_group_that_overflows_keeps_its_best():
    frontier = Frontier(start=0, most_kept=2)
    for rank in (3, 1, 5, 2, 4):
        frontier.add((rank, 0), UnpackingState((1 << rank,), 0, {}, 0))
    assert [frontier.pop_best().history[0] for _ in range(2)] == [1 << 1, 1 << 2] and not frontier


@pytest.mark.reference
def test_the_planner_backs_out_of_a_parking_that_blocks_the_rest(monkeypatch):
    board, _ = read_set(shared("levels"), "sasquatch1")[48 - 1]
    _, backward = make_sides(board, board.start)

    def crates_left():
        histories = (finish(unpack(backward, backward.start, backward.regions, s)) for s in PARKING_STYLES)
        return min(history[0].bit_count() for history in histories)

    assert crates_left() == 1  # the one that starts on a goal
    monkeypatch.setattr(unpacking, "PATIENCE", float("inf"))
    assert crates_left() > 1


def test_a_goal_comes_too_soon_only_if_it_bars_the_way_to_an_earlier_one():
    board = level("""
        ###########
        #.    #####
        #     #####
        # $$$   ..#
        #  @  #####
        #     #####
        ###########""")
    forward, _ = make_sides(board, board.start)
    corner, mouth, back = squares(board.goals)
    first = plan_for(forward).stages[-1]
    assert (first.fills, first.too_soon) == (1 << back, 1 << mouth)
    evaluator = evaluator_for(forward)
    *_, spare, kept = loose = list(squares(forward.start))
    empty = [evaluator.features(bits([goal, spare, kept]), [])[EMPTY] for goal in (corner, mouth)]
    assert empty == [len(loose) - 1, len(loose)]


def test_a_crate_is_stranded_when_others_need_every_goal_that_it_could_reach():
    board = level("""
        #########
        #. $  . #
        #    $  #
        #   @   #
        #   $ . #
        #       #
        #########""")
    forward, _ = make_sides(board, board.start)
    evaluator, (top, _, low) = evaluator_for(forward), squares(forward.start)
    assert evaluator.features(forward.start, [])[STRANDED] == 0
    # A crate against the top wall can only slide along it, and that wall has two goals.
    assert evaluator.features(bits([top, top + 1, low]), [])[STRANDED] == 0
    crates = bits([top, top + 1, top + 2])
    assert (now := evaluator.features(crates, []))[STRANDED] == 1
    assert evaluator.hopes(crates, 1 << top, [], now)[top][STRANDED] == 0


def test_a_crate_that_is_frozen_on_a_goal_too_soon_counts_as_stranded():
    board = level(DEAD_END)
    forward, _ = make_sides(board, board.start)
    mouth, middle, back = squares(board.goals)
    evaluator, loose = evaluator_for(forward), next(squares(forward.start))
    assert evaluator.features(bits([middle, back, loose]), [])[STRANDED] == 0
    assert evaluator.features(bits([mouth, middle, loose]), [])[STRANDED] == 2


def most_matched(crates, demands):
    """The size of the largest matching, by trying every way."""
    if not demands:
        return 0
    first, *rest = demands
    taken = [1 + most_matched(crates ^ 1 << crate, rest) for crate in squares(crates & first)]
    return max([most_matched(crates, rest), *taken])


@pytest.mark.parametrize("seed", range(10))
def test_the_supply_counts_the_crates_that_the_largest_matching_leaves(seed):
    random, floor = Random(seed), bits(range(16))
    now, *later = (random.getrandbits(16) & random.getrandbits(16) for _ in range(4))
    due, packed = 1 << 16, 1 << 17
    stage = PackingStage(packed, packed | due, 5, {16: now}, Counter(later), 0)
    supply = Supply(PackingPlan(packed | due, [stage], finish(find_zones([stage], floor))))
    for _ in range(20):
        crates = bits(random.sample(range(16), 3))
        home, demands = random.choice([(packed, [now, *later]), (packed | due, later)])
        matched = most_matched(crates, demands)
        stranded, wanted = supply.check(crates | home, stage)
        assert stranded == 3 - matched
        free = floor ^ crates
        assert wanted & free == bits(
            s for s in squares(free) if most_matched(crates | 1 << s, demands) > matched
        )


def test_it_stops_at_a_position_that_is_known_to_be_winnable():
    board = warehouse(16, 12)
    solution = finish(Analysis(board).solve(board.start, Budget(100_000))).solution
    along = list(positions_along(board, solution))
    end = solve(board, board.start, along)
    assert not board.is_solved(end)
    assert (end.crates, board.region(end)) in {(each.crates, board.region(each)) for each in along}


def test_nodes_count_the_memory_held_and_release_frees_it():
    board = warehouse(60, 400)
    solver = Solver(board, board.start)
    for _ in solver.run():
        if solver.nodes > 5000:
            break
    assert solver.nodes < 6000
    assert sum(1 for _ in solver.release()) > 1 and solver.nodes == 0


def test_a_search_that_is_stopped_leaves_no_solver_for_the_garbage_collector(monkeypatch):
    board, solvers, ticks = level(TOO_HARD), [], count()

    def watched(*arguments):
        solvers.append(weakref.ref(solver := Solver(*arguments)))
        return solver

    monkeypatch.setattr(portfolio, "Solver", watched)
    gc.disable()
    try:
        finish(Analysis(board).solve(board.start, Budget(100_000, 300, lambda: next(ticks))))
        assert [solver() for solver in solvers] == [None]
    finally:
        gc.enable()


@pytest.mark.slow
def test_a_full_memory_starts_the_solver_afresh_and_only_time_or_work_ends_it(monkeypatch):
    board, seeds, ticks = level(TOO_HARD), [], count()
    monkeypatch.setattr(portfolio, "Solver", lambda *given: seeds.append(given[-1]) or Solver(*given))
    timed = Analysis(board).solve(board.start, Budget(12_000, 400, lambda: next(ticks)))
    assert not finish(timed).solution and next(ticks) > 400 and timed.progress == 1
    assert len(seeds) == len(set(seeds)) > 1
    before = set(seeds)
    seeds.clear()
    steps = sum(1 for _ in Analysis(board).solve(board.start, Budget(12_000, steps=400), variant=1))
    assert 400 < steps < 1200  # the prover has some too
    assert seeds and not before & set(seeds)


def test_each_variant_is_a_different_search_and_always_the_same_one():
    board = warehouse(12, 8)
    found = [finish(Solver(board, board.start, seed=seed).run()) for seed in (0, 1, 2, 1)]
    assert found[0] != found[1] != found[2] and found[1] == found[3]


@pytest.mark.reference
@pytest.mark.parametrize("index", [7, 14, 16])
def test_full_size_levels_are_solved_alike_every_time(index):
    board, _ = read_set(shared("levels"), "sasquatch1")[index - 1]
    first, second = (finish(Analysis(board).solve(board.start, Budget(60_000))) for _ in range(2))
    assert first.solution and first == second
