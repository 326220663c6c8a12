"""Augmenting paths, for matching squares with groups that each accept only some of them."""

from typing import TypeAlias

from stow.jobs import Job
from stow.rules.grid import Bitboard

# A matching so far. A group is named by the set of squares that it accepts, and maps to those that it has.
Claims: TypeAlias = dict[Bitboard, Bitboard]


def claim_greedily(
    unmatched: Bitboard, sizes: dict[Bitboard, int]
) -> tuple[Bitboard, Claims, dict[Bitboard, int]]:
    """Start a matching by letting each group in turn take what it can, up to its size.

    Returns the squares that are left, the claims and the vacancies. Few are left if choosy groups come first.
    """
    claims, vacancies = {}, {}
    for group, size in sizes.items():
        if (offered := unmatched & group).bit_count() <= size:
            claimed, vacancies[group] = offered, size - offered.bit_count()
        else:
            spare = offered
            for _ in range(size):
                spare &= spare - 1
            claimed = offered ^ spare
        claims[group] = claimed
        unmatched ^= claimed
    return unmatched, claims, vacancies


def augment(unmatched: Bitboard, claims: Claims, vacancies: dict[Bitboard, int]) -> Job[Bitboard | None]:
    """Give one of the unmatched squares to a group, by a chain of swaps that ends in a vacancy.

    On success this updates `claims` and `vacancies`, and returns None. Otherwise it returns the unmatched
    squares with all those that they compete with.
    """
    rivals, before = unmatched, 0
    entered: dict[Bitboard, Bitboard] = {}  # for each group reached, the square that would move into it
    while rivals != before:
        before = rivals
        for group, claimed in claims.items():
            if group not in entered and (accepted := rivals & group):
                entered[group] = accepted & -accepted
                if vacancies.get(group):
                    vacancies[group] -= 1
                    _swap_along(entered, claims)
                    return None
                rivals |= claimed
        yield 1 + len(claims) // 4
    return rivals


def _swap_along(entered: dict[Bitboard, Bitboard], claims: Claims) -> None:
    """Fill the vacancy in the last group entered. That leaves one in an earlier group, and so on back."""
    group, moved = entered.popitem()
    claims[group] |= moved
    for group, newcomer in reversed(entered.items()):
        if claims[group] & moved:
            claims[group] ^= moved | newcomer
            moved = newcomer
