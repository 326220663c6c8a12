"""The solver's main search, after Shoham and Schaeffer's FESS: macros, chosen by their features.

Several agendas choose in turn. They share every position that any of them reaches, so whichever gets past a
difficulty does so for them all. Listing macros is most of the work, so a crate's macros are listed only when
the best that they might give would be the best offer in a cell.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from heapq import heappop
from math import inf
from typing import Any

from stow.jobs import Job
from stow.rules.grid import Bitboard, Square
from stow.search.common.pi_corrals import pi_corral
from stow.search.solver.agenda import DEEPER, TASTES, UNLISTED, Agenda, Cell, Place, Taste
from stow.search.solver.features import STRANDED, TO_GO, FeatureEvaluator, Features, is_gain
from stow.search.solver.side import SearchSide

NEAR = 4  # how far from where the last macro began a crate counts as near it


@dataclass(slots=True)
class Node:
    """A position that the search has reached."""

    crates: Bitboard
    region: Bitboard
    corrals: list[Bitboard]
    features: Features
    depth: int  # the moves on its path
    idle: int  # those of them that gained nothing
    places: list[Place]  # in each agenda
    hopes: dict[Square, Features]  # for each crate whose macros are yet to be listed
    deadlocks: int  # the learned deadlocks that it has been checked against
    is_lost: bool = False


class FeatureSearch:
    """Searches by macros from one side's start, until it meets the other side."""

    def __init__(
        self, side: SearchSide, evaluator: FeatureEvaluator, tastes: Sequence[Taste] = TASTES
    ) -> None:
        self._side, self._evaluator = side, evaluator
        self._agendas = [Agenda(taste) for taste in tastes]
        self.reached: list[Node] = []
        self._tried: dict[Bitboard, Bitboard] = {}  # the player's regions, for each set of crates
        self._stages: set[tuple[int, ...]] = set()
        self._offers = 0
        # Is given the first position at each stage of the plan with each count of areas. Returns its effort.
        self.on_progress: Callable[[Bitboard, Bitboard], int] = lambda crates, region: 0

    @property
    def nodes(self) -> float:
        """The memory held, as it would be on a small board."""
        return 10 * len(self.reached) + 0.7 * len(self._tried) + 0.9 * self._offers

    def run(self, most_positions: float = inf) -> Job[None]:
        """Search until no move is left. The caller stops it sooner, once the two sides have met."""
        for region in self._side.regions:
            yield self.adopt(self._side.start, region)
        while len(self.reached) < most_positions:
            for agenda in self._agendas:
                if not (cell := agenda.next_cell()):
                    return
                yield from self._take_turn(cell)

    def adopt(self, crates: Bitboard, region: Bitboard) -> int:
        """Search on from a position that this side has reached in any way. Returns the effort that took."""
        if (known := self._tried.get(crates, 0)) & region:
            return 1
        self._tried[crates] = known | region
        return self._expand(crates, region, 0, None, 0)

    def _take_turn(self, cell: Cell) -> Job[None]:
        """Take a cell's best offers, until one leads to a new position which is not known to be lost."""
        side, board = self._side, self._side.board
        while cell.offers:
            _, _, number, crate, target, player, is_idle = heappop(cell.offers)
            node = self.reached[number]
            self._offers -= 1
            yield 4
            if self.is_lost(node):
                continue
            if target == UNLISTED:
                if crate in node.hopes:
                    yield from self._list_moves(node, crate)
                continue
            crates = node.crates ^ 1 << crate | 1 << target
            if (known := self._tried.get(crates, 0)) >> player & 1:
                continue
            region = board.flood(1 << player, board.floor ^ crates)
            self._tried[crates] = known | region
            yield 15
            if not (yield from side.pruner.is_lost(crates, region, target)):
                side.reach(crates, region, crate, target, node.region)
                yield self._expand(crates, region, target, node, node.idle + is_idle)
                return

    def is_lost(self, node: Node) -> bool:
        """Whether a position has any of the deadlocks that have been learned since it was reached."""
        pruner = self._side.pruner
        if node.deadlocks < len(pruner.deadlocks) and not node.is_lost:
            node.is_lost = pruner.has_learned_deadlock(node.crates, node.region, since=node.deadlocks)
            node.deadlocks = len(pruner.deadlocks)
        return node.is_lost

    def _expand(
        self, crates: Bitboard, region: Bitboard, moved: Square, parent: Node | None, idle: int
    ) -> int:
        """Offer to list the macros of each crate of a new position. Returns the effort that took."""
        board = self._side.board
        corrals = board.areas(board.floor ^ crates ^ region)
        now = self._evaluator.features(crates, corrals)
        movable = board.movable(crates, region)
        if corrals and not board.pulls:
            movable &= pi_corral(board, crates, region) or movable
        hopes = self._evaluator.hopes(crates, movable, corrals, now)
        depth, near = (parent.depth + 1, parent.crates & ~crates) if parent else (0, 0)
        for _ in range(NEAR):
            near = board.grid.spread(near) & board.floor
        places = []
        for index, agenda in enumerate(self._agendas):
            cell = agenda.cell_for(now, parent.places[index].cell if parent else None)
            penalty = agenda.visit(cell, crates, region, moved) + agenda.taste.idle_before * idle
            places.append(place := Place(len(self.reached), now, cell, penalty - DEEPER * depth, near))
            agenda.offer_listings(place, hopes)
        self._offers += len(hopes) * len(places)
        deadlocks = len(self._side.pruner.deadlocks)
        self.reached.append(Node(crates, region, corrals, now, depth, idle, places, hopes, deadlocks))
        effort = 60 + crates.bit_count() + 10 * len(corrals) + 8 * len(hopes)
        if (stage := now[:3]) not in self._stages:
            self._stages.add(stage)
            effort += self.on_progress(crates, region)
        return effort

    def _list_moves(self, node: Node, crate: Square) -> Job[None]:
        """Offer one crate's moves to every agenda. Any that meets the other side is recorded on the way."""
        side, crates, region, now = self._side, node.crates, node.region, node.features
        hope, offered = node.hopes.pop(crate), node.places[0].cell.offered
        best, others = yield from self._evaluator.moves(crates, region, crate, node.corrals, now, offered)
        shut, candidates = side.board.floor ^ crates ^ region, []
        for index, (features, steps, target, reach) in enumerate(best + others):
            after = crates ^ 1 << crate | 1 << target
            if side.opposite.has_reached(after, reach):
                side.reach(after, reach, crate, target, region)
            if self._tried.get(after, 0) & reach:
                continue
            is_repeated = index >= len(best)
            explores = reach & shut and features[TO_GO] <= now[TO_GO] and features[STRANDED] <= now[STRANDED]
            is_idle = is_repeated or not (explores or is_gain(features, now))
            candidates.append((features, steps, target, reach.bit_length() - 1, is_idle, is_repeated))
        for agenda, place in zip(self._agendas, node.places, strict=True):
            agenda.offer_moves(place, crate, hope, candidates)
        self._offers += len(candidates) * len(node.places)
        yield 5 + 8 * (len(best) + len(others))

    def release(self) -> Job[None]:
        held: list[list[Any]] = [cell.offers for agenda in self._agendas for cell in agenda.cells.values()]
        for entries in (self.reached, *held):
            while entries:
                yield min(len(entries), 200)
                del entries[-200:]
        self._tried.clear()
        self._offers = 0
        vars(self).pop("on_progress", None)  # breaks a cycle, which only the garbage collector could free
