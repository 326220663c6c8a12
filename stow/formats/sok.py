"""Finds the boards in a text file: XSB, SOK, or a paste from mail or chat."""

import re
from collections.abc import Iterator
from dataclasses import replace

from stow.formats.lines import FENCE, fenced_batches, line_batches
from stow.formats.notes import Notes, name_boards
from stow.formats.runlength import PastLimit
from stow.formats.sketch import MARKS, Sketch, Sketchbook
from stow.formats.text import FormatError
from stow.jobs import Job

_MARGIN = r"[ _\-0-9()|]"  # floor, and the punctuation of run-length text
_PLAIN_ROW = rf"[ _-]*+ [#*B] (?:[{MARKS}]* [#*B])? [ _-]*+"
_PACKED_ROW = rf"""
    (?= {_MARGIN}*+ [#*B])
    (?! .* [ ][0-9]++[ ] | .* [0-9][)])  # headings: `*** 2 ***` and `* (2)`
    {_MARGIN}*+ [#*B] (?:[{MARKS}0-9()|]* [#*B])? {_MARGIN}*+
    (?<! [0-9])  # a count needs something to repeat, so `#2` is a heading too
"""
_ROWS_THEN_OTHER = re.compile(rf"( (?: (?:{_PLAIN_ROW} | {_PACKED_ROW}) \n)* ) (.*\n)?", re.VERBOSE)
# Lines that are a board's only between two of its rows: empty, unwalled, or walled round an unknown mark.
_DOUBTFUL_ROW = re.compile(rf"[{MARKS}]++|[0-9]++[_-][|]?|[ _-]*+[0-9]*+[#*].*[#*][ _|-]*+")
_COMMENT = re.compile(r"(?i) *+comment(?P<end>[-_ ]?end)?:")
_WORD = r"(?![pPbB]{3})[^\W\d_]{3}"


def find_boards(text: str) -> Job[Sketchbook]:
    """If any board stands between triple-backtick fences, only those count."""
    if text.count(FENCE) > 1 and (book := (yield from _find_in(fenced_batches(text)))).sketches:
        return book
    return (yield from _find_in(line_batches(text)))


def _find_in(batches: Iterator[list[str]]) -> Job[Sketchbook]:
    finder = _Finder()
    for lines in batches:
        yield
        finder.read(lines)
    finder.read([""])
    yield from name_boards(finder.book, finder.notes)
    return finder.book


class _Finder:
    """Sorts lines into boards and the notes between them."""

    def __init__(self) -> None:
        self.book = Sketchbook()
        self.notes = [Notes()]
        self._line = 0
        self._run: list[str] = []  # the lines since a row that followed something else
        self._sure = 0  # how many of them are rows beyond doubt
        self._end = 0  # just past the last of those
        self._before_comment: tuple[int, Notes] | None = None

    def read(self, lines: list[str]) -> None:
        for rows, other in _ROWS_THEN_OTHER.findall("\n".join(lines) + "\n"):
            if rows:
                self._add_rows(rows.splitlines())
            if other:
                self._add_other(other[:-1])

    def _add_rows(self, rows: list[str]) -> None:
        self._line += len(rows)
        self._run += rows
        self._sure += len(rows)
        self._end = len(self._run)

    def _add_other(self, line: str) -> None:
        self._line += 1
        if self._run:
            if _DOUBTFUL_ROW.fullmatch(line):
                self._run.append(line)
                return
            self._end_run()
        self._note(line)

    def _end_run(self) -> None:
        sketch = Sketch(self._line - len(self._run), self._run[: self._end])
        if _is_board(sketch) if self._sure == self._end else _has_pieces(sketch):
            self.book.add(sketch)
            self.notes.append(Notes())
            del self._run[: self._end]
        for line in self._run[:3]:  # enough to tell that the paragraph is no title
            self._note(line)
        self._run.clear()
        self._sure = 0

    def _note(self, line: str) -> None:
        """A comment counts for nothing, boards and all. Only its end shows that it spans several lines."""
        self.notes[-1].add(line)
        if ":" not in line or not (comment := _COMMENT.match(line)):
            return
        if not comment["end"]:
            self._before_comment = len(self.book.sketches), replace(self.notes[-1])
        elif self._before_comment:
            boards, notes = self._before_comment
            del self.book.sketches[boards:]
            self.notes[boards:] = [notes]
            self._before_comment = None


def _is_board(sketch: Sketch) -> bool:
    """Fewer than three rows are a banner."""
    if len(sketch.lines) >= 3:
        return True
    text = "|".join([line.rstrip("|") for line in sketch.lines])
    if text.count("|") >= 2:
        return True
    try:
        return len(sketch.rows()) >= 3
    except FormatError as error:
        return isinstance(error, PastLimit) and "#" in text


def _has_pieces(sketch: Sketch) -> bool:
    """What tells a board with a doubtful row from words in a frame."""
    return any(re.search("[@+$.pPb]", line) and not re.search(_WORD, line) for line in sketch.lines)
