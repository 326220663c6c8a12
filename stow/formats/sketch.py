"""What the file readers find, before any of it is checked, and how a found board becomes a level."""

import re
from dataclasses import dataclass, field

from stow.formats.runlength import expand
from stow.formats.text import FormatError
from stow.formats.xsb import parse_board
from stow.rules.level import MAX_SIDE, Level, check_size

MAX_LEVELS = 20_000
MARKS = r"#@+$*.pPbB _\-"  # ready to go inside a regular expression's brackets
_STRAY = rf"[^{MARKS}0-9()\n]|(?<= )[0-9](?=[0-9]*+ )"  # a number between spaces counts nothing
_FLOOR = " -_"
_MOST_MARKS = 4 * MAX_SIDE * MAX_SIDE  # room for indents, and to measure a board that is a little too large
_TOO_LARGE = f"The board is too large; the limit is {MAX_SIDE} squares a side."


@dataclass(slots=True)
class Sketch:
    """One board's lines as they stand in a file. `line` is where the first of them is."""

    line: int
    lines: list[str]
    title: str = ""
    author: str = ""

    def rows(self) -> list[str]:
        """With run-length text expanded."""
        if len(self.lines) > _MOST_MARKS:
            raise FormatError(_TOO_LARGE)
        text = "\n".join([line.rstrip().removesuffix("|") for line in self.lines])
        text = text.replace("|", "\n")
        if stray := re.search(_STRAY, text):
            row = text.count("\n", 0, stray.start()) + 1
            raise FormatError(f"Row {row} holds an unknown mark, {stray[0]!r}.")
        return expand(text, _MOST_MARKS, _TOO_LARGE).split("\n")

    def level(self) -> Level:
        """The board without its margins. Raises a StowError that says what is wrong with it."""
        rows = [row.rstrip(_FLOOR) for row in self.rows()]
        drawn = [y for y, row in enumerate(rows) if row]
        if not drawn:
            raise FormatError("The board is empty: it has no wall and no player.")
        indent = min(len(row) - len(row.lstrip(_FLOOR)) for row in rows if row)
        rows = [row[indent:] for row in rows[drawn[0] : drawn[-1] + 1]]
        check_size(max(map(len, rows)), len(rows))
        return Level.of(parse_board(rows))


@dataclass
class Sketchbook:
    """A whole file's boards."""

    title: str = ""
    author: str = ""
    sketches: list[Sketch] = field(default_factory=list)

    def add(self, sketch: Sketch) -> None:
        if len(self.sketches) == MAX_LEVELS:
            raise FormatError(f"The file holds too many levels; the limit is {MAX_LEVELS:,}.")
        self.sketches.append(sketch)
