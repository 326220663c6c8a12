"""The six features by which the solver judges a position. For each of them, less is better."""

from typing import TypeAlias

from stow.jobs import Job
from stow.rules.grid import Bitboard, Square, squares
from stow.search.common.board import Board
from stow.search.solver.plan import MOST_REMEMBERED, PackingPlan, PackingStage
from stow.search.solver.side import SearchSide
from stow.search.solver.supply import Supply

Features: TypeAlias = tuple[int, int, int, int, int, int]
STRANDED = 0  # crates that the packing plan cannot use, or that are frozen in its way; FESS's "out of plan"
TO_GO = 1  # macros that the packing plan has left
AREAS = 2  # connected parts of the free floor; FESS's "connectivity"
BLOCKAGES = 3  # the same, less the loops that the player can walk: it rises whenever a passage is blocked
HINDRANCES = 4  # pairs of crates of which one bars the other's way to every target; FESS's "hotspots"
EMPTY = 5  # targets that have no crate, or that have been given one too soon

# A macro that has been evaluated is (features after it, steps, target, the player's region after it).
Move: TypeAlias = tuple[Features, int, Square, Bitboard]

MOST_JAMMED = 2  # at most so many frozen crates count as stranded
MOST_SQUARES = 600  # on a larger floor, hindrances take too long to work out
# What counts against a macro when it is compared with others of its kind. Each of its steps counts 1.
STRANDING, EMPTYING, BLOCKING, HINDERING = 300, 60, 18, 12
WORN = 26  # each doubling of the times that a macro to the same square has been offered


def find_hindrances(board: Board) -> Job[list[Bitboard]]:
    """For each square, find those that a crate there would cut off from every target, or be cut off by."""
    hindrances = [0] * board.floor.bit_length()
    off_target = board.live & ~board.targets
    for square in squares(off_target if off_target.bit_count() <= MOST_SQUARES else 0):
        cut_off = (off_target ^ 1 << square) & ~board.leading_to(board.targets, board.floor ^ 1 << square)
        hindrances[square] |= cut_off
        for other in squares(cut_off):
            hindrances[other] |= 1 << square
        yield 15 + cut_off.bit_count() // 2
    return hindrances


def count_blockages(free: Bitboard, stride: int) -> int:
    """This floor's areas less its loops. By Euler's formula: squares, less pairs, plus blocks of four."""
    across, along = free & free >> 1, free & free >> stride
    return free.bit_count() - across.bit_count() - along.bit_count() + (along & along >> 1).bit_count()


def is_gain(after: Features, now: Features) -> bool:
    """Whether some feature has improved, while none that matters more has got worse."""
    stranded, to_go, areas, blockages, hindrances, _ = after
    if stranded != now[STRANDED]:
        return stranded < now[STRANDED]
    if to_go != now[TO_GO]:
        return to_go < now[TO_GO]
    if areas != now[AREAS]:
        return areas < now[AREAS]
    return blockages < now[BLOCKAGES] or hindrances < now[HINDRANCES]


class PackingTable(dict[Bitboard, tuple[int, int, int, PackingStage]]):
    """Gives the features that depend only on the crates on a plan's squares. It fills as it is asked.

    A value is the count of crates frozen in the plan's way, the features TO_GO and EMPTY, and the stage.
    """

    def __init__(self, plan: PackingPlan, board: Board) -> None:
        self._plan, self._board = plan, board

    def __missing__(self, crates: Bitboard) -> tuple[int, int, int, PackingStage]:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        targets, (to_go, stage) = self._plan.targets, self._plan[crates]
        too_soon = crates & stage.too_soon
        jammed = min(MOST_JAMMED, (self._board.frozen(crates & targets, too_soon) & too_soon).bit_count())
        self[crates] = packing = jammed, to_go, (targets & ~crates | too_soon).bit_count(), stage
        return packing


class FeatureEvaluator:
    """Works out the features of positions, and of the moves from them."""

    def __init__(self, side: SearchSide, plan: PackingPlan, hindrances: list[Bitboard]) -> None:
        self._side, self._planned, self._hindrances = side, plan.squares, hindrances
        self._packing, self._supply = PackingTable(plan, side.board), Supply(plan)

    def features(self, crates: Bitboard, corrals: list[Bitboard]) -> Features:
        """Work out the features of a position from nothing."""
        board, hindrances = self._side.board, self._hindrances
        jammed, to_go, empty, stage = self._packing[crates & self._planned]
        stranded = jammed + self._supply.check(crates, stage)[0]
        blockages = count_blockages(board.floor ^ crates, board.stride)
        pairs = sum([(hindrances[crate] & crates).bit_count() for crate in squares(crates)]) // 2
        return stranded, to_go, 1 + len(corrals), blockages, pairs, empty

    def hopes(
        self, crates: Bitboard, movable: Bitboard, corrals: list[Bitboard], now: Features
    ) -> dict[Square, Features]:
        """Guess the best features that a macro of each crate might give, without listing any macro.

        The guess is that the crate gets out of everyone's way, and is packed if a way to do that seems open.
        """
        board, arcs, packing, planned = self._side.board, self._side.macros.arcs, self._packing, self._planned
        free, hopes, stage = board.floor ^ crates, {}, packing[crates & planned][3]
        packable = board.feeders(stage.fills & free, free, movable)
        stranded, wanted = self._supply.check(crates, stage) if now[STRANDED] else (0, 0)
        # A crate may be the stranded one wherever no more are wanted. That is generous, as a hope should be.
        suspects = ~(wanted | stage.needs | stage.fills) if stranded else 0
        for crate in squares(movable):
            others = crates ^ 1 << crate
            jammed, to_go, _, _ = packing[others & planned]
            areas = now[AREAS]
            if corrals:
                beside = board.grid.spread(1 << crate)
                areas -= len([corral for corral in corrals if corral & beside])
            blockages = now[BLOCKAGES] + 1 - len(arcs.at(crate, free))
            pairs = now[HINDRANCES] - (self._hindrances[crate] & others).bit_count()
            to_go -= packable >> crate & 1
            hopes[crate] = (
                jammed + stranded - (suspects >> crate & 1),
                to_go,
                areas,
                blockages,
                pairs,
                now[EMPTY],
            )
        return hopes

    def moves(
        self,
        crates: Bitboard,
        region: Bitboard,
        crate: Square,
        corrals: list[Bitboard],
        now: Features,
        offered: dict[Square, int],
    ) -> Job[tuple[list[Move], list[Move]]]:
        """List one crate's moves: the best macro of each kind, and apart from those its other single steps.

        Macros are of one kind if they make the same progress and open the same floor. Those left out can
        still be made from single steps. Features are updated from `now`, by lifting the crate and putting it
        down. `offered` counts the earlier macros to each square.
        """
        side, packing, hindrances, planned = self._side, self._packing, self._hindrances, self._planned
        others, beside = crates ^ 1 << crate, side.board.grid.spread(1 << crate)
        lifted, other_areas = region | 1 << crate, now[AREAS] - 1
        for corral in corrals:
            if corral & beside:
                lifted |= corral
                other_areas -= 1
        opened = lifted ^ region ^ 1 << crate
        other_blockages = now[BLOCKAGES] - len(side.macros.arcs.at(crate, lifted))
        other_pairs = now[HINDRANCES] - (hindrances[crate] & others).bit_count()
        other_stage = (other_packing := packing[others & planned])[3]
        others_stranded, wanted = self._supply.check(others, other_stage)

        best: dict[tuple[int, int, Bitboard], Move] = {}
        costs: dict[tuple[int, int, Bitboard], int] = {}
        single: list[Move] = []
        macros = yield from side.macros.of(crate, crates, region, lifted)
        for target, reach, steps, areas, arcs, _ in macros[1:]:
            end = 1 << target
            stranded, to_go, empty, stage = (
                packing[(others | end) & planned] if end & planned else other_packing
            )
            if stage is other_stage and not end & (stage.needs | stage.fills):
                stranded += others_stranded + (not end & wanted)
            else:
                stranded += self._supply.check(others | end, stage)[0]
            pairs = other_pairs + (hindrances[target] & others).bit_count()
            cost = STRANDING * stranded + EMPTYING * empty + BLOCKING * arcs + HINDERING * pairs + steps
            cost += WORN * offered.get(target, 0).bit_length()
            is_best = cost < costs.get(kind := (to_go, areas, reach & opened), cost + 1)
            if is_best or steps == 1:
                features = stranded, to_go, other_areas + areas, other_blockages + arcs, pairs, empty
                move = features, steps, target, reach
                if is_best:
                    best[kind], costs[kind] = move, cost
                if steps == 1:
                    single.append(move)
        yield 20 + 3 * len(macros) // 2
        return list(best.values()), [move for move in single if move not in best.values()]
