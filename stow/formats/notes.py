"""The text between the boards of a file, and the titles and authors that it gives them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from stow.formats.lurd import looks_like_moves
from stow.formats.sketch import Sketchbook
from stow.jobs import Job

_KEY = re.compile(r"(?i)(?:;+ *(?=author|collection))?([a-z][a-z _-]{0,40}):(.*)")


@dataclass(slots=True)
class Notes:
    """What matters of the lines between two boards."""

    under_board: str | None = None  # the first of them
    paragraph: tuple[str, ...] = ()  # the start of the last paragraph
    paragraph_ended: bool = False
    first_title: str = ""
    last_title: str = ""
    author: str = ""
    author_of_title: str = ""  # the one named after the last title
    collection: str = ""

    def add(self, line: str) -> None:
        line = line.lstrip()
        if self.under_board is None:
            self.under_board = line
        if not line:
            self.paragraph_ended = True
            return
        if self.paragraph_ended:
            self.paragraph, self.paragraph_ended = (), False
        if len(self.paragraph) < 3:
            self.paragraph += (line,)
        if ":" in line and (keyed := _KEY.match(line)):
            self._keep(keyed[1].lower().rstrip(), keyed[2].strip())

    def _keep(self, key: str, value: str) -> None:
        if key == "title":
            self.first_title, self.last_title, self.author_of_title = self.first_title or value, value, ""
        elif key == "author":
            self.author, self.author_of_title = self.author or value, value
        elif key == "collection":
            self.collection = self.collection or value

    def caption(self) -> str:
        """The `;` line directly under the board before."""
        line = self.under_board or ""
        return line.lstrip("; ") if line.startswith(";") and not _KEY.match(line) else ""

    def heading(self) -> str:
        """The title that the last paragraph offers to the board after."""
        match self.paragraph:
            case [line] if not (_KEY.match(line) or line.startswith("::") or looks_like_moves(line)):
                return line.lstrip("; ")
            case [_, line] if quoted := re.fullmatch("[; ]*'(.*)'", line):
                return quoted[1]
        return ""


def name_boards(book: Sketchbook, notes: list[Notes]) -> Job[None]:
    """`notes` has one more item than there are boards: each board stands between two of them."""
    header, footer = notes[0], notes[-1]
    titles_lead = bool(header.first_title and not footer.first_title)
    captioned = bool(footer.caption())
    book.title = header.collection or ("" if titles_lead else header.first_title) or footer.collection
    book.author = header.author
    for count, (sketch, (before, after)) in enumerate(zip(book.sketches, pairwise(notes), strict=True)):
        if titles_lead:
            sketch.title, sketch.author = before.last_title, before.author_of_title
        else:
            sketch.title, sketch.author = after.first_title, after.author
        if captioned:
            sketch.title = sketch.title or after.caption()
        heading_is_taken = captioned and count > 0 and before.paragraph == (before.under_board,)
        if not sketch.title and not (heading_is_taken and before.caption()):
            sketch.title = before.heading()
        if count % 64 == 63:
            yield
