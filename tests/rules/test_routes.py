import heapq
import random

import pytest

from stow.jobs import finish
from stow.rules.grid import Direction, squares
from stow.rules.moves import Blocked, count_pushes, replay, step
from stow.rules.routes import crate_routes, walk
from tests.support import level


def random_level(seed):
    chance = random.Random(seed)
    marks = [*"@$$..", *chance.choices(" #", [4, 1], k=25)]
    while True:
        chance.shuffle(marks)
        rows = ["#" + "".join(marks[y * 6 : y * 6 + 6]) + "#" for y in range(5)]
        try:
            return level("\n".join(["#" * 8, *rows, "#" * 8]))
        except Exception:
            marks[marks.index("#")] = " "


def cheapest(board, movable):
    """The least (pushes, moves) to every position, when only one crate may be moved."""
    fixed = board.start.crates & ~movable
    costs, queue = {}, [((0, 0), board.start)]
    while queue:
        cost, position = heapq.heappop(queue)
        if costs.setdefault(position, cost) is cost:
            for direction in Direction:
                after = step(board, position, direction)
                if not isinstance(after, Blocked) and after.crates & fixed == fixed:
                    heapq.heappush(queue, ((cost[0] + (after.crates != position.crates), cost[1] + 1), after))
    return costs


@pytest.mark.parametrize("seed", range(25))
def test_a_walk_is_a_shortest_way_that_pushes_nothing(seed):
    board = random_level(seed)
    distances = {position.player: moves for position, (_, moves) in cheapest(board, 0).items()}
    for square in squares(board.grid.everything):
        lurd = finish(walk(board, board.start, square))
        assert (None if lurd is None else len(lurd)) == distances.get(square)
        if lurd:
            assert replay(board, lurd).position == board.start._replace(player=square)


@pytest.mark.parametrize("seed", range(60))
def test_a_crate_route_has_the_fewest_pushes_and_then_the_fewest_moves(seed):
    board = random_level(seed)
    crate = next(squares(board.start.crates))
    others = board.start.crates ^ 1 << crate
    best = {}
    for position, cost in cheapest(board, 1 << crate).items():
        best.setdefault(next(squares(position.crates ^ others)), cost)
    del best[crate]
    routes = finish(crate_routes(board, board.start, crate))
    assert {square: (count_pushes(lurd), len(lurd)) for square, lurd in routes.items()} == best
    assert all(replay(board, lurd).position.crates == others | 1 << square for square, lurd in routes.items())


def test_routes_on_a_large_board_come_in_many_small_steps():
    board = level(
        "\n".join(
            ["#" * 30, "#@" + " " * 26 + ".#", "# $" + " " * 26 + "#", *["#" + " " * 28 + "#"] * 26, "#" * 30]
        )
    )
    assert sum(1 for _ in crate_routes(board, board.start, board.grid.square(2, 2))) > 500
