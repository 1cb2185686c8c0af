"""Chooses the reader for a layout that is written as text."""

from collections.abc import Callable

from sapper.core.text import decode
from sapper.minesweeper.formats.layouts import mbf_hex, tatham, zini_link
from sapper.solver.layout import Layout

_MAX_BYTES = 128 * 1024
"""Enough for the largest board as hexadecimal text in UTF-16."""
_ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252")
_SAMPLE_BYTES = 16


def matches(data: bytes) -> bool:
    return len(data) <= _MAX_BYTES and _reader(_text(data)) is not None


def read(data: bytes) -> Layout:
    text = _text(data)
    reader = _reader(text)
    assert reader is not None
    return reader(text)


def _reader(text: str) -> Callable[[str], Layout] | None:
    return next((form.read for form in (zini_link, tatham, mbf_hex) if form.matches(text)), None)


def _text(data: bytes) -> str:
    return decode(data, _ENCODINGS, _SAMPLE_BYTES).replace("\ufeff", "").strip("\x1a").strip()
