"""Moves as text: `l u r d` walk, and capitals push."""

import re

from stow.formats.runlength import expand
from stow.formats.text import FormatError, check_file_size

MAX_MOVES = 1_000_000
_NOT_MOVES = r"[^lurdLURD0-9()*\s]"


def read_moves(text: str) -> str:
    """Plain letters, in the case they came in. A saved game is read whole, past its `*`."""
    check_file_size(len(text))
    text = text.lstrip("\ufeff")
    if text.lstrip().startswith("["):
        raise FormatError("These moves are for reverse play, which Stow does not have.")
    if stray := re.search(_NOT_MOVES, text):
        where = f"Character {stray.start() + 1:,} of the moves is {stray[0]!r}"
        raise FormatError(f"{where}; moves are written with l, u, r and d.")
    packed = "".join(text.replace("*", "").split())
    return expand(packed, MAX_MOVES, f"There are too many moves; the limit is {MAX_MOVES:,}.")


def looks_like_moves(text: str) -> bool:
    """Whether the text is meant as moves, even if `read_moves` will refuse them."""
    unbracketed = text.replace("[", "").replace("]", "")
    return not re.search(_NOT_MOVES, unbracketed) and bool(re.search("[lurdLURD]", text))
