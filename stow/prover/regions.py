"""Where the player can walk once a crate has moved."""

from functools import cache

from stow.prover.shifts import Memo
from stow.rules.grid import Bitboard


def window(stride: int) -> Bitboard:
    return 0b111 | 0b101 << stride | 0b111 << 2 * stride


@cache
def bypasses(stride: int) -> Memo[Bitboard, bool]:
    """Given which of the eight squares around a crate are free: can the player always step round it?"""
    ring = (1, 2, stride + 2, 2 * stride + 2, 2 * stride + 1, 2 * stride, stride, 0)

    def connected(free: Bitboard) -> bool:
        is_free = [free >> square & 1 for square in ring]
        sides = sum(is_free[::2])
        links = sum(is_free[side] & is_free[side - 1] & is_free[side - 2] for side in (0, 2, 4, 6))
        return sides - links <= 1

    return Memo(connected)
