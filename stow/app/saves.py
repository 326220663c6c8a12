"""Documents in a host's storage. Each has a spare copy, and none that cannot be read is ever overwritten."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from stow.app.envelope import DamagedSave, checksum, seal, unseal
from stow.app.storage import Storage, StorageError
from stow.errors import StowError

T = TypeVar("T")


class Saves:
    """The storage, and what the player must be told about it."""

    def __init__(self, storage: Storage, tell: Callable[[str], None]) -> None:
        self.storage = storage
        self.tell = tell
        self.unsaved: dict[str, str] = {}  # why each document's last write failed

    def failed(self, key: str, error: StorageError) -> None:
        if not self.unsaved:
            self.tell(f"Could not save. {error} You can play on, and export your progress.")
        self.unsaved[key] = str(error)


def parse_save(text: str, parse: Callable[[Any], T]) -> T:
    """Raises a StowError, whatever the text holds."""
    try:
        return parse(unseal(text))
    except (ValueError, LookupError, TypeError, OverflowError):
        raise DamagedSave("it does not hold what a save holds") from None


class Document(Generic[T]):
    """`parse` turns saved JSON data into a value, and raises if the data is not of the right shape."""

    def __init__(self, saves: Saves, key: str, parse: Callable[[Any], T], spare: bool = True) -> None:
        self._saves = saves
        self._storage = saves.storage
        self._parse = parse
        self._keys = [key, f"{key}.spare"] if spare else [key]
        self._sound: dict[str, str] = {}  # text known to be readable, so that it is not parsed again
        self._reported = False

    def load(self) -> T | None:
        """None if there is no good copy."""
        for key in self._keys:
            with suppress(StorageError):
                text = self._storage.read(key)
                if text is not None and (value := self._read(key, text)) is not None:
                    return value
        return None

    def store(self, data: object) -> bool:
        """Returns whether it was kept."""
        text = seal(data)
        key, *spares = self._keys
        try:
            self._replace(key, text)
        except StorageError as error:
            self._saves.failed(key, error)
            return False
        self._saves.unsaved.pop(key, None)
        for spare in spares:
            with suppress(StorageError):
                self._replace(spare, text)
        return True

    def remove(self) -> None:
        self._saves.unsaved.pop(self._keys[0], None)
        for key in reversed(self._keys):
            with suppress(StorageError):
                if self._make_way(key):
                    self._storage.remove(key)

    def _replace(self, key: str, text: str) -> None:
        self._make_way(key)
        self._storage.write(key, text)
        self._sound[key] = text

    def _make_way(self, key: str) -> bool:
        """Another copy of the game may have written here since. Returns whether anything was there."""
        text = self._storage.read(key)
        if text is not None and text != self._sound.get(key):
            self._read(key, text)
        return text is not None

    def _read(self, key: str, text: str) -> T | None:
        """Raises StorageError if the text is unreadable and cannot be moved out of harm's way."""
        try:
            value = parse_save(text, self._parse)
        except StowError as error:
            if not self._reported:
                self._reported = True
                self._saves.tell(f"The save “{key}” was kept aside, because {str(error).rstrip('.')}.")
            self._storage.write(f"{key}.aside-{checksum(text)}", text)
            self._storage.remove(key)
            return None
        self._sound[key] = text
        return value
