"""Finds the boards in a text file: XSB, SOK, or a paste from mail or chat."""

import re
from copy import deepcopy

from stow.formats.lines import fenced_batches, has_fences, line_batches
from stow.formats.notes import Notes, name_boards
from stow.formats.runlength import PastLimit
from stow.formats.sketch import MARKS, Sketch, Sketchbook
from stow.formats.text import FormatError
from stow.jobs import Job

_MARGIN = r"[ _\-0-9()|]"  # floor, and the punctuation of run-length text
_PLAIN_ROW = rf"[ _-]*+[#*B](?:[{MARKS}]*[#*B])?[ _-]*+"
# A count needs something to repeat, and a number between spaces is a heading, as in `### 2 ###`.
_PACKED_ROW = (
    rf"(?!.*(?: [0-9]++ |[0-9][)]))" rf"{_MARGIN}*+[#*B](?:[{MARKS}0-9()|]*[#*B])?{_MARGIN}*+(?<![0-9])"
)
_ROW = re.compile(f"{_PLAIN_ROW}|{_PACKED_ROW}")
# Lines that are a board's only between two of its rows: empty, unwalled, or walled round an unknown mark.
_DOUBTFUL_ROW = re.compile(rf"[{MARKS}]++|[0-9]++[_-][|]?|[ _-]*+[0-9]*+[#*].*[#*][ _|-]*+")
_COMMENT = re.compile(r"(?i) *+comment([-_ ]?end)?:")


def find_boards(text: str) -> Job[Sketchbook]:
    fenced = False
    if "```" in text:
        for lines in line_batches(text):
            fenced = fenced or has_fences(lines)
            yield
    finder = _Finder()
    for lines in (fenced_batches if fenced else line_batches)(text):
        finder.read(lines)
        yield
    finder.read([""])
    yield from name_boards(finder.book, finder.notes)
    return finder.book


class _Finder:
    """Sorts lines into boards and the notes between them."""

    def __init__(self) -> None:
        self.book = Sketchbook()
        self.notes = [Notes()]
        self._line = 0
        self._rows: list[str] = []
        self._doubtful: list[str] = []
        self._before_comment: tuple[int, Notes] | None = None

    def read(self, lines: list[str]) -> None:
        for line in lines:
            self._line += 1
            if line and _ROW.fullmatch(line):
                if self._doubtful:
                    self._rows += self._doubtful
                    self._doubtful = []
                self._rows.append(line)
            elif self._rows and _DOUBTFUL_ROW.fullmatch(line):
                self._doubtful.append(line)
            else:
                if self._rows:
                    self._end_rows()
                self._note(line)

    def _end_rows(self) -> None:
        sketch = Sketch(self._line - len(self._rows) - len(self._doubtful), self._rows)
        if _is_board(sketch):
            self.book.add(sketch)
            self.notes.append(Notes())
            leftovers = self._doubtful
        else:
            leftovers = self._rows + self._doubtful
        for line in leftovers[:3]:  # enough to tell that the paragraph is no title
            self._note(line)
        self._rows, self._doubtful = [], []

    def _note(self, line: str) -> None:
        """A comment counts for nothing, boards and all. Only its end shows that it spans several lines."""
        if comment := _COMMENT.match(line):
            if not comment[1]:
                self.notes[-1].add(line)
                self._before_comment = len(self.book.sketches), deepcopy(self.notes[-1])
                return
            if self._before_comment:
                boards, notes = self._before_comment
                del self.book.sketches[boards:]
                self.notes[boards:] = [notes]
                self._before_comment = None
        self.notes[-1].add(line)


def _is_board(sketch: Sketch) -> bool:
    """A banner has under three rows, or is words in a frame."""
    text = "\n".join(sketch.lines)
    if re.search("[ac-oq-zAC-OQ-Z]{2}", text):
        return any(_ROW.fullmatch(line) and re.search("[@+$.]", line) for line in sketch.lines)
    if len(sketch.lines) >= 3 or text.count("|") >= 3:
        return True
    try:
        return len(sketch.rows()) >= 3
    except PastLimit:
        return "#" in text
    except FormatError:
        return text.count("|") == 2
