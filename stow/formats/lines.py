"""A text's lines, rid of what editors, mail and chat programs add to them."""

import re
from collections.abc import Iterator

_BATCH = 1024  # characters; few enough that a batch of short lines is one step of a job
_LONGEST = 200_000  # far more than any board takes up
_LINE_END = r"\r\r\n|\r\n?|\n"  # the first is a CRLF that was converted twice
_ODD_SPACE = "[\xa0\u2002-\u200a\u202f]"
_INVISIBLE = "[\u200b\u2060\ufeff]"
_QUOTE_MARKS = r"(?m)^ *+(?:> ?)+"
FENCE = "```"


def line_batches(text: str) -> Iterator[list[str]]:
    """Every line, tidied, a few at a time."""
    line_end = re.compile(_LINE_END)
    start = 0
    while start < len(text):
        cut = line_end.search(text, start + _BATCH)
        end = cut.end() if cut else len(text)
        yield _tidy(_abridged(text[start:end]))
        start = end


def _abridged(batch: str) -> str:
    """The two ends of an enormous line, and a wall if one was between, are enough to tell what it is."""
    if len(batch) > _LONGEST:
        batch = batch.rstrip() + "\n"
    if len(batch) <= _LONGEST:
        return batch
    kept = _LONGEST // 2
    return batch[:kept] + ("#" if "#" in batch[kept:-kept] else "") + batch[-kept:]


def _tidy(text: str) -> list[str]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\x00", "").replace("\x1a", "")  # padding, and the end-of-file mark of DOS
    if not text.isascii():
        text = re.sub(_ODD_SPACE, " ", re.sub(_INVISIBLE, "", text))
    if ">" in text:
        text = re.sub(_QUOTE_MARKS, "", text)
    return list(map(str.rstrip, text.removesuffix("\n").expandtabs(8).split("\n")))


def fenced_batches(text: str) -> Iterator[list[str]]:
    """As `line_batches`, with everything outside triple-backtick fences left blank."""
    inside = False
    for lines in line_batches(text):
        for index, line in enumerate(lines):
            if FENCE in line:
                lines[index], inside = _cross_fences(line, inside)
            elif not inside:
                lines[index] = ""
        yield lines


def _cross_fences(line: str, inside: bool) -> tuple[str, bool]:
    """The fenced part of a line that may share a fence with a row, and whether a fence is left open."""
    parts = re.split("```+", line)
    fenced = parts[0 if inside else 1].rstrip()
    names_a_language = not inside and re.fullmatch(r" ?[\w-]*", fenced)
    fences = len(parts) - 1
    return "" if names_a_language else fenced, inside ^ (fences % 2 == 1)
