"""Bytes into text, and outside text into something safe to show."""

import codecs
import re

from stow.errors import StowError

MAX_FILE_BYTES = 8 * 1024 * 1024

# The browser's Python has no Windows-1252 codec. These are the 32 places where it differs from Latin-1.
_WINDOWS_EXTRAS = (
    "\u20ac\x81\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\x8d\u017d\x8f"
    "\x90\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\x9d\u017e\u0178"
)
_BREAKS = "[\t-\r\x85\xa0\u2028\u2029]"
# Control codes, marks that reorder or hide text, and lone surrogates.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"


class FormatError(StowError):
    """Text that cannot be read, or that is past a limit."""


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise FormatError(f"The file is too large; the limit is {MAX_FILE_BYTES >> 20} MB.")


def decode(data: bytes, declared: str = "") -> str:
    """Obey a byte-order mark. Without one try UTF-8, the encoding that the file declared, Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.startswith(codecs.BOM_UTF8):
        return data[len(codecs.BOM_UTF8) :].decode("utf-8", "replace")
    for encoding in filter(None, ("utf-8", declared)):
        try:
            return data.decode(encoding)
        except (LookupError, ValueError):
            continue
    latin1 = bytes(range(256)).decode("latin-1")
    return codecs.charmap_decode(data, "strict", latin1[:0x80] + _WINDOWS_EXTRAS + latin1[0xA0:])[0]


def harmless(text: str) -> str:
    """One trimmed line that can neither steer a terminal nor reorder the text around it."""
    return re.sub(_UNSAFE, "", re.sub(_BREAKS, " ", text)).strip()
