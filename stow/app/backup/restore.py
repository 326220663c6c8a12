"""Imports an export of any version, by merging it into the saves."""

import json
import re
from typing import Any, NamedTuple

from stow.app.backup.claims import replay_on_kept_boards
from stow.app.backup.export import KINDS, VERSION
from stow.app.backup.version_1 import progress_entries
from stow.app.library.entries import ITEMS
from stow.app.library.library import Library
from stow.app.saves.attempts import ATTEMPTS, Attempts
from stow.app.saves.boards import board_key
from stow.app.saves.envelope import MAX_DEPTH, DamagedSave, NewerSave, expect, parsing, too_deep, unseal
from stow.app.saves.kinds import Contents, Kind, family
from stow.app.saves.progress import Progress
from stow.app.saves.records import RECORDS, Record
from stow.app.saves.saves import Saves
from stow.app.saves.tables import Table
from stow.app.workshop.drafts import DRAFTS
from stow.errors import StowError
from stow.formats.links import decode
from stow.jobs import Job
from stow.messages import Message, counted, message

_NEXT_BRACKET = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"|[^][{}"]++)*+([][{}])')
_BRACKETS_TO_A_STEP = 500


class ImportReport(NamedTuple):
    """What an import brought. `str` gives it in English."""

    sentences: list[Message]
    is_sound: bool  # false if one of the imported solutions did not win

    def __str__(self) -> str:
        return " ".join(map(str, self.sentences))


class _ImportedDocument(NamedTuple):
    kind: Kind[Any]
    contents: Contents


def restore(text: str, progress: Progress, library: Library) -> Job[ImportReport]:
    """Merge an export into the saves, and say what came of it. A StowError means that nothing changed."""
    try:
        documents = yield from _read(text)
    except (DamagedSave, NewerSave) as error:
        raise StowError(message("That progress was not imported. {cause}", cause=error.message)) from None
    offered: dict[str, Record] = {}
    for kind, contents in documents:
        if kind is RECORDS:
            offered |= contents.entries
            for key, record in contents.entries.items():
                contents.entries[key] = yield from _checked(key, record, progress.record(key))
        merging = Table(library.saves, kind).merge(contents.entries, contents.unknown)
        yield from _keeping_attempts(library.saves, contents, merging) if kind is ATTEMPTS else merging
    yield from replay_on_kept_boards(progress, library)
    yield from library.saves.settle()
    return _report(documents, offered, progress)


def _keeping_attempts(saves: Saves, imported: Contents, merging: Job[None]) -> Job[None]:
    """Merge imported attempts, and then reconcile each level's with the attempt that it had in play."""
    before = {name: Attempts(saves, name).current for name in map(family, imported.entries)}
    yield from merging
    for name, attempt in before.items():
        Attempts(saves, name).settle_import(attempt)


def _read(text: str) -> Job[list[_ImportedDocument]]:
    """Parse and check the whole export, one document to a step. Raises DamagedSave or NewerSave."""
    outline, spans = yield from _outline(text)
    with parsing():
        if (head := json.loads(outline)).get("stow") != "export":  # then it may be version 1's
            converted = progress_entries(unseal(text, 1)["data"])
            return [_ImportedDocument(kind, Contents(entries, {}, {})) for kind, entries in converted]
    if expect(head.get("version"), int) > VERSION:
        raise NewerSave
    if head.get("documents") != [{}] * len(spans):
        raise DamagedSave(message("It lists no documents, or something else among them."))
    documents = []
    for span in spans:
        documents.append(_document(text[span]))
        yield from _decode_links(documents[-1])
        yield
    return documents


def _outline(text: str) -> Job[tuple[str, list[slice]]]:
    """Find the objects in the top level's lists. Return the text with those emptied, and their places."""
    pieces, spans, opened = [], [], ""
    start = end = copied = brackets = 0
    while opened or not end:
        if not (bracket := _NEXT_BRACKET.match(text, end)):
            raise DamagedSave(message("It is cut short."))
        end, before = bracket.end(), opened
        opened = opened + bracket[1] if bracket[1] in "[{" else opened[:-1]
        if len(opened) > MAX_DEPTH + 2:
            raise too_deep()
        if (before, opened) == ("{[", "{[{"):
            start = end - 1
        elif (before, opened) == ("{[{", "{["):
            pieces.append(text[copied:start] + "{}")
            spans.append(slice(start, copied := end))
        if not (brackets := brackets + 1) % _BRACKETS_TO_A_STEP:
            yield
    return "".join([*pieces, text[copied:end]]), spans


def _document(text: str) -> _ImportedDocument:
    envelope = unseal(text, max(kind.version for kind in KINDS))
    key = expect(envelope.get("key"), str)
    kind = next((kind for kind in KINDS if kind.owns(key)), None)
    if kind is None or envelope["version"] > kind.version:
        raise NewerSave
    return _ImportedDocument(kind, kind.parse(key, envelope))


def _decode_links(document: _ImportedDocument) -> Job[None]:
    for item in document.contents.entries.values() if document.kind is ITEMS else ():
        if item.code:
            with parsing():
                decode(item.code)
            yield


def _checked(key: str, record: Record, known: Record) -> Job[Record]:
    """Return what can be believed of an imported record: the solutions that win here, and never its par."""
    record = record._replace(par=None, needs_proof=True, title=known.title or record.title)
    level = record.level or known.level
    yield
    if level and board_key(level) == key:
        return (yield from record.replayed(level, known.solutions if known.board else ()))
    return record.doubted()


def _report(
    documents: list[_ImportedDocument], offered: dict[str, Record], progress: Progress
) -> ImportReport:
    cleared = {key: progress.record(key) for key, record in offered.items() if record.bests or record.claims}
    waiting = sum(bool(record.claims) and not record.bests for record in cleared.values())
    false = sum(_is_refuted(offered[key], record) for key, record in cleared.items())
    items, drafts = (
        sum(len(contents.entries) for kind, contents in documents if kind is wanted)
        for wanted in (ITEMS, DRAFTS)
    )
    sentences = []
    if (levels := len(cleared) - false) or not (items or drafts):
        sentences.append(
            counted(
                "Imported your progress on {count:,} level.",
                "Imported your progress on {count:,} levels.",
                levels,
            )
        )
    if items:
        sentences.append(
            counted("Imported {count:,} pack or link.", "Imported {count:,} packs or links.", items)
        )
    if drafts:
        sentences.append(counted("Imported {count:,} draft.", "Imported {count:,} drafts.", drafts))
    if false:
        sentences.append(
            counted(
                "{count:,} best did not solve the level, and did not count.",
                "{count:,} bests did not solve their levels, and did not count.",
                false,
            )
        )
    if waiting:
        sentences.append(
            counted(
                "{count:,} best will count once the level is found or opened here.",
                "{count:,} bests will count once their levels are found or opened here.",
                waiting,
            )
        )
    return ImportReport(sentences, not false)


def _is_refuted(offered: Record, merged: Record) -> bool:
    """Return whether an imported best was dropped for not winning.

    It is shorter than the merged best, so nothing else would have dropped it.
    """
    if not (merged.board and offered.bests):
        return False
    kept = merged.own if offered.own else merged.assisted
    return kept is None or offered.bests.pushes < kept.pushes or offered.bests.moves < kept.moves
