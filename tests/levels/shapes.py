"""Compares levels as a player would, whichever way they face."""

from stow.formats.xsb import write_rows


def shape(level):
    """The same for a level, its rotations and its mirror images, wherever the player stands."""
    rows = [row.replace("@", " ").replace("+", ".") for row in write_rows(level.draft)]
    views = []
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        views += [tuple(rows), tuple(reversed(rows))]
    return min(views)
