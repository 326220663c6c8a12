"""The one reader of level files and pasted levels, whatever their format."""

import re
from dataclasses import dataclass

from stow.errors import StowError
from stow.formats import sok
from stow.formats.sketch import Sketch, Sketchbook
from stow.formats.text import FormatError, check_file_size, decode, harmless
from stow.jobs import Job
from stow.rules.level import Level

MAX_NAME = 200  # characters kept of a title or an author


@dataclass(frozen=True, slots=True)
class Entry:
    """One board of a pack: a level, or else the sentence that says what is wrong with it."""

    index: int  # from 1, faulty levels included
    line: int
    title: str
    author: str  # the pack's, unless the level names its own
    level: Level | None
    error: str | None

    @property
    def complaint(self) -> str:
        """The error, with where to find it."""
        return f"Level {self.index} (line {self.line}): {self.error}"


@dataclass(frozen=True)
class Pack:
    title: str
    author: str
    entries: tuple[Entry, ...]


def read_pack(data: bytes | str) -> Job[Pack]:
    """Raises FormatError if there is no board at all, or if the file as a whole is past a limit."""
    check_file_size(len(data))
    text = data.removeprefix("\ufeff") if isinstance(data, str) else decode(data, _declared_encoding(data))
    yield
    book = yield from _find_boards(text)
    if not book.sketches:
        raise FormatError("There is no level here: a board is three or more rows drawn with # for walls.")
    author = _name(book.author)
    entries = []
    for index, sketch in enumerate(book.sketches, start=1):
        entries.append(_entry(index, sketch, author))
        sketch.lines.clear()  # freed a little at a time, rather than all in the last step
        yield
    return Pack(_name(book.title), author, tuple(entries))


def _declared_encoding(data: bytes) -> str:
    """ISO-8859-1 is left to Windows-1252, which reads it and is what such files really hold."""
    declared = re.match(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""", data[:200])
    return declared[1].decode() if declared and declared[1].upper() != b"ISO-8859-1" else ""


def _find_boards(text: str) -> Job[Sketchbook]:
    if not re.match(r"\s*+<", text):
        return sok.find_boards(text)
    from stow.formats import slc  # most players never need an XML parser

    return slc.find_boards(text)


def _entry(index: int, sketch: Sketch, pack_author: str) -> Entry:
    try:
        level, error = sketch.level(), None
    except StowError as fault:
        level, error = None, str(fault)
    return Entry(index, sketch.line, _name(sketch.title), _name(sketch.author) or pack_author, level, error)


def _name(text: str) -> str:
    return harmless(text.lstrip()[:MAX_NAME]) if text else ""
