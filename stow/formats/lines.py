"""A text's lines, rid of what editors, mail and chat programs add to them."""

import re
from collections.abc import Iterator

_BATCH = 2048  # characters; small enough that a batch of the shortest lines is one step of a job
_LINE_END = r"\r\r\n|\r\n?|\n"  # the first is a CRLF that was converted twice
_ODD_SPACE = "[\xa0\u2002-\u200a\u202f]"
_INVISIBLE = "[\x00\x1a\u200b\u2060\ufeff]"
_QUOTE_MARKS = r"(?m)^ *+(?:> ?)++"
_FENCE = "```"
_FENCE_LINE = r"^ *+```|(?<!`)```++[\w-]*+$"


def has_fences(lines: list[str]) -> bool:
    return any(_FENCE in line and re.search(_FENCE_LINE, line) for line in lines)


def line_batches(text: str) -> Iterator[list[str]]:
    """Every line, tidied, a few at a time."""
    line_end = re.compile(_LINE_END)
    start = 0
    while start < len(text):
        cut = line_end.search(text, start + _BATCH)
        end = cut.end() if cut else len(text)
        yield _tidy(text[start:end])
        start = end


def _tidy(text: str) -> list[str]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(_INVISIBLE, "", text)
    if not text.isascii():
        text = re.sub(_ODD_SPACE, " ", text)
    if ">" in text:
        text = re.sub(_QUOTE_MARKS, "", text)
    return list(map(str.rstrip, text.removesuffix("\n").expandtabs(8).split("\n")))


def fenced_batches(text: str) -> Iterator[list[str]]:
    """As `line_batches`, with everything outside triple-backtick fences left blank."""
    inside = False
    for lines in line_batches(text):
        for index, line in enumerate(lines):
            if has_fences([line]):
                lines[index], inside = _cross_fences(line, inside)
            elif not inside:
                lines[index] = ""
        yield lines


def _cross_fences(line: str, inside: bool) -> tuple[str, bool]:
    """The fenced part of a line that may share a fence with a row, and whether a fence is left open."""
    parts = re.split("```+", line)
    fenced = parts[0 if inside else 1].rstrip()
    names_a_language = not inside and re.fullmatch(r" ?[\w-]*", fenced)
    return "" if names_a_language else fenced, inside == (len(parts) % 2 == 1)
