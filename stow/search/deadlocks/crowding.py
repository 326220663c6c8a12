"""The matching test: every crate needs a target of its own, and a frozen crate is a wall to the others."""

from typing import TypeAlias

from stow.jobs import Job
from stow.rules.grid import Bitboard, squares
from stow.search.common.augmenting import augment, claim_greedily
from stow.search.common.board import Board

# A target's *catchment* is the squares from which a lone crate can reach it. Targets with the same catchment
# are interchangeable, so this maps each catchment to the number of its targets.
Catchments: TypeAlias = dict[Bitboard, int]


def find_catchments(board: Board, frozen: Bitboard) -> Job[Catchments]:
    """The catchments of the targets that these frozen crates leave open, smallest first."""
    floor, found = board.floor ^ frozen, {}
    targets = board.targets & floor
    while targets:
        target = targets & -targets
        catchment = board.leading_to(target, floor)
        alike = targets & catchment & board.reachable_from(target, floor)
        found[catchment] = alike.bit_count()
        targets ^= alike
        yield 25
    return dict(sorted(found.items(), key=lambda item: item[0].bit_count()))


def crowded_crates(crates: Bitboard, catchments: Catchments) -> Job[Bitboard]:
    """Some crates that have too few targets between them, or no crates if each can have its own."""
    unmatched, claims, vacancies = claim_greedily(crates, catchments)
    yield 2 + len(claims) + crates.bit_count() // 4
    for crate in squares(unmatched):
        if crowd := (yield from augment(1 << crate, claims, vacancies)):
            return crowd
    return 0
