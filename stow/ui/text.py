"""Measuring, fitting and wrapping text in pygame's default font. Sizes and widths here are pixels."""

from functools import lru_cache

import pygame

from stow.ui.art.theme import Colour

_EM = 0.6875  # pygame scales its default font by this
SMALLEST_FIT = 0.8


@lru_cache(maxsize=64)
def font(size: int) -> pygame.font.Font:
    return pygame.font.Font(None, round(size / _EM))


@lru_cache(maxsize=2048)
def width(text: str, size: int) -> int:
    return font(size).size(text)[0]


@lru_cache(maxsize=512)
def rendered(text: str, size: int, colour: Colour) -> pygame.Surface:
    return font(size).render(text, True, colour)


@lru_cache(maxsize=64)
def capital_middle(size: int) -> int:
    """How far below the top of rendered text the middle of a capital lies."""
    return font(size).render("H", True, "white").get_bounding_rect().centery


@lru_cache(maxsize=1024)
def fit(text: str, size: int, room: int) -> tuple[str, int]:
    """Shrink the text a little and then, if it is still too wide, cut it short with an ellipsis."""
    smallest = round(size * SMALLEST_FIT)
    for smaller in range(size, smallest - 1, -1):
        if width(text, smaller) <= room:
            return text, smaller
    return text[: _longest_start(text, size, room - width("…", size))].rstrip() + "…", size


@lru_cache(maxsize=256)
def wrap(text: str, size: int, room: int) -> tuple[str, ...]:
    lines = []
    for rest in text.split("\n"):
        while (length := max(1, _longest_start(rest, size, room))) < len(rest):
            space = rest.rfind(" ", 1, length + 1)
            lines.append(rest[: space if space > 0 else length])
            rest = rest[space + 1 if space > 0 else length :]
        lines.append(rest)
    return tuple(lines)


def _longest_start(text: str, size: int, room: int) -> int:
    fits, too_long = 0, min(len(text), max(0, room)) + 1
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        fits, too_long = (middle, too_long) if font(size).size(text[:middle])[0] <= room else (fits, middle)
    return fits
