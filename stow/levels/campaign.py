"""The campaign, read from campaign.xsb."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from stow.errors import StowError
from stow.formats.xsb import parse_board
from stow.rules.level import InvalidLevel, Level

FILE_NAME = "campaign.xsb"


@dataclass(frozen=True)
class CampaignLevel:
    """`number` counts from 1. `tip` is a line of help, or empty. `par` is a claim until it is proved."""

    number: int
    title: str
    band: str
    tip: str
    par: int
    level: Level


@cache
def campaign() -> tuple[CampaignLevel, ...]:
    return parse_campaign(files("stow.levels").joinpath(FILE_NAME).read_text(encoding="utf-8-sig"))


def check_endless(number: int) -> None:
    if number <= len(campaign()):
        raise StowError(f"Level {number} is out of range: endless levels start at {len(campaign()) + 1}.")


def parse_campaign(text: str) -> tuple[CampaignLevel, ...]:
    """Each board is followed by its `Key: value` lines. A level with no band is in the one before's."""
    levels = []
    band = ""
    for number, (rows, notes) in enumerate(_entries(text), start=1):
        try:
            level = Level.of(parse_board(rows))
        except InvalidLevel as fault:
            raise StowError(f"Level {number} of {FILE_NAME} is invalid. {fault}") from fault
        band = notes.get("Band", band)
        par = int(notes["Par"]) if notes.get("Par", "").isdecimal() else 0
        title = notes.get("Title", f"Level {number}")
        levels.append(CampaignLevel(number, title, band, notes.get("Tip", ""), par, level))
    return tuple(levels)


def is_row(line: str) -> bool:
    return line.lstrip(" -_").startswith("#")


def _entries(text: str) -> list[tuple[list[str], dict[str, str]]]:
    entries: list[tuple[list[str], dict[str, str]]] = []
    previous = ""
    for line in text.splitlines():
        if is_row(line):
            if not is_row(previous):
                entries.append(([], {}))
            entries[-1][0].append(line.rstrip())
        elif entries:
            key, _, value = line.partition(":")
            entries[-1][1][key.strip()] = value.strip()
        previous = line
    return entries
