"""A board as it was drawn or read, before anything about it has been checked."""

from dataclasses import dataclass

from stow.rules.grid import Bitboard, Grid


@dataclass(frozen=True)
class Draft:
    grid: Grid
    walls: Bitboard = 0
    goals: Bitboard = 0
    crates: Bitboard = 0
    players: Bitboard = 0

    def reframed(self, x: int, y: int, width: int, height: int) -> "Draft":
        """The part of the board inside this rectangle, which may reach beyond its edges."""
        grid = Grid(width, height)

        def carry(bits: Bitboard) -> Bitboard:
            carried = 0
            for old_y in range(max(0, y), min(self.grid.height, y + height)):
                row = bits >> self.grid.square(0, old_y) & (1 << self.grid.width) - 1
                row = row >> x if x >= 0 else row << -x
                carried |= (row & (1 << width) - 1) << grid.square(0, old_y - y)
            return carried

        return Draft(grid, carry(self.walls), carry(self.goals), carry(self.crates), carry(self.players))
