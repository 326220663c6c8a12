"""My levels: imported packs, and the links that were published or opened here."""

import re
from typing import Any, NamedTuple

from stow.app.boards import board_key, digest, parse_level
from stow.app.envelope import expect
from stow.app.saves import Document, Saves
from stow.errors import StowError
from stow.formats.links import Link, decode, encode
from stow.formats.packs import Pack
from stow.formats.xsb import write_board
from stow.jobs import Job
from stow.rules.level import Level

PUBLISHED, OPENED = "Published here", "Opened from a link"
_PACK_NAME = re.compile("pack-[0-9a-f]+")


class Item(NamedTuple):
    """One line of the list. It holds enough to be shown without loading its pack."""

    name: str  # in the storage
    title: str
    credit: str
    keys: list[str]  # of its playable boards
    cover: str  # the first of them, as XSB
    code: str = ""  # if it is a link

    @property
    def link(self) -> Link:
        return decode(self.code)


class Slot(NamedTuple):
    """One level of a pack. It has either a board and its key, or an error."""

    title: str
    board: str
    key: str
    error: str

    @property
    def level(self) -> Level | None:
        """Boards are checked only when they are wanted, so that a large pack loads at once."""
        try:
            return parse_level(self.board)
        except StowError:
            return None


class Shelf:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._document = Document(saves, "shelf", _parse_items)
        self._unsaved: dict[str, Item] = {}  # kept for this visit when the storage will not have them
        self._packs: dict[str, list[Slot]] = {}
        self.items: list[Item] = []
        self.refresh()

    def refresh(self) -> None:
        saved = self._document.load() or []
        self.items = [*reversed(self._unsaved.values()), *(i for i in saved if i.name not in self._unsaved)]

    def item(self, name: str) -> Item | None:
        return next((item for item in self.items if item.name == name), None)

    def slots(self, item: Item) -> list[Slot]:
        """Empty if the pack's save has gone or is damaged."""
        if item.code:
            return []
        if item.name not in self._packs:
            self._packs[item.name] = self._pack_document(item.name).load() or []
        return self._packs[item.name]

    def add_pack(self, pack: Pack, fallback_title: str) -> Job[Item]:
        slots = []
        for entry in pack.entries:
            if entry.level:
                slots.append(Slot(entry.title, write_board(entry.level.draft), board_key(entry.level), ""))
            else:
                slots.append(Slot(entry.title, "", "", entry.complaint))
            yield
        playable = [slot for slot in slots if slot.board]
        name = "pack-" + digest("".join(slot.key for slot in slots))
        title = pack.title or (len(slots) == 1 and slots[0].title) or fallback_title
        author = pack.author or pack.entries[0].author
        item = Item(
            name, title, author and f"by {author}", [slot.key for slot in playable], playable[0].board
        )
        self._packs[name] = slots
        self._add(item, self._pack_document(name).store([text for slot in slots for text in slot]))
        return item

    def add_link(self, link: Link, credit: str) -> None:
        key = board_key(link.level)
        known = self.item(f"link-{key}")
        title = link.title or (known.title if known else "Untitled")
        credit = known.credit if known and known.credit == PUBLISHED else credit
        self._add(
            Item(f"link-{key}", title, credit, [key], write_board(link.level.draft), encode(link)), True
        )

    def remove(self, item: Item) -> None:
        self._unsaved.pop(item.name, None)
        self._packs.pop(item.name, None)
        if not item.code:
            self._pack_document(item.name).remove()
        self._store_without(item.name, [])

    def _add(self, item: Item, stored: bool) -> None:
        self._unsaved.pop(item.name, None)
        if not (stored and self._store_without(item.name, [item])):
            self._unsaved[item.name] = item
            self.refresh()

    def _store_without(self, name: str, first: list[Item]) -> bool:
        """Read again before writing, as another open copy may have added to the list."""
        kept = self._document.store(first + [i for i in self._document.load() or [] if i.name != name])
        self.refresh()
        return kept

    def _pack_document(self, name: str) -> Document[list[Slot]]:
        return Document(self._saves, name, _parse_slots, spare=False)  # large, and written only once


def _parse_items(data: Any) -> list[Item]:
    items = [Item(*fields) for fields in expect(data, list)]
    for item in items:
        for text in (item.name, item.title, item.credit, item.code, *expect(item.keys, list)):
            expect(text, str)
        if not (item.link if item.code else _PACK_NAME.fullmatch(item.name)) or not item.keys:
            raise ValueError(item)
    return items


def _parse_slots(data: Any) -> list[Slot]:
    texts = [expect(text, str) for text in expect(data, list)]
    return [Slot(*texts[first : first + 4]) for first in range(0, len(texts), 4)]
