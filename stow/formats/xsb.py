"""One board as XSB marks."""

from collections.abc import Sequence

from stow.rules.draft import Draft
from stow.rules.grid import Grid


def parse_board(rows: Sequence[str]) -> Draft:
    """Rows of `#@+$*.` and spaces."""
    grid = Grid(max(map(len, rows)), len(rows))
    text = "".join(row.ljust(grid.stride) for row in rows)

    def where(marks: str) -> int:
        return sum(1 << square for square, mark in enumerate(text) if mark in marks)

    return Draft(grid, walls=where("#"), goals=where(".*+"), crates=where("$*"), players=where("@+"))


def write_board(draft: Draft) -> str:
    """Clean XSB, with no line ending after the last row."""

    def mark(square: int) -> str:
        marks = "##" if draft.walls >> square & 1 else " ."
        marks = "$*" if draft.crates >> square & 1 else "@+" if draft.players >> square & 1 else marks
        return marks[draft.goals >> square & 1]

    grid = draft.grid
    rows = ("".join(mark(grid.square(x, y)) for x in range(grid.width)) for y in range(grid.height))
    return "\n".join(row.rstrip() or "-" for row in rows)
