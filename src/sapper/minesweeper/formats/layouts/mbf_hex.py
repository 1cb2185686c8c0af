"""The bytes of an MBF file in hexadecimal, such as `03 02 00 01 02 00`."""

import re

from sapper.core.i18n import tr
from sapper.minesweeper.formats import mbf
from sapper.minesweeper.formats.recording import ReplayError
from sapper.solver.layout import Layout

_PAIRS = re.compile(r"(?:[0-9a-f]{2}\s*+){4,}+", re.IGNORECASE)
_SPACED = re.compile(r"(?:[0-9a-f]{2}\s++){4,}+[0-9a-f]{0,2}", re.IGNORECASE)


def matches(text: str) -> bool:
    """Unspaced digits may also be the rows of a position, so their length must be right too."""
    return bool(_SPACED.fullmatch(text)) or mbf.matches(_bytes(text))


def read(text: str) -> Layout:
    if not mbf.matches(data := _bytes(text)):
        raise ReplayError(
            tr(
                "this hexadecimal text is not a whole MBF layout, which has four bytes for "
                "the size and the mine count, and then two for each mine"
            )
        )
    return mbf.read(data)


def _bytes(text: str) -> bytes:
    return bytes.fromhex("".join(text.split())) if _PAIRS.fullmatch(text) else b""
