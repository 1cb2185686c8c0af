"""What every replay format holds, and the tools that their readers share."""

import struct
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sapper.core.grid import Square, spell
from sapper.core.i18n import msgid, tr, trn, trp
from sapper.core.text import decode
from sapper.minesweeper.formats.clauses import as_clause, capitalised
from sapper.minesweeper.sizes import Size
from sapper.solver.layout import Layout

MAX_BYTES = 4 * 1024 * 1024
MAX_ACTIONS = 150_000
MAX_TEXT = 60
CUT_OFF = msgid("the file is cut off")

NAME_ENCODINGS = ("utf_8", "gb18030", "cp1252", "latin_1")
"""Most formats state no encoding, and many of their players write Chinese."""

Action = tuple[int, str, int, int]
"""(ms, kind, x, y), in pixels. The kinds have RAWVF's names, which `mouse` explains."""

MOUSE_KINDS = dict(enumerate(("mv", "lc", "lr", "rc", "rr", "mc", "mr"), 1))
"""The numbers that RMV and EVF give them."""

MODES = ("classic", "known layout", "cheat", "density")
"""As RMV and EVF number them."""


class ReplayError(ValueError):
    """A file that cannot be read or written. The message is a clause, to follow the file's name."""

    @property
    def sentence(self) -> str:
        return capitalised(trp("ends a clause as a sentence", "{reason}.", reason=self))

    def about(self, source: str) -> str:
        return f"{source}: {self}."


@dataclass(frozen=True, slots=True)
class Recording:
    layout: Layout
    actions: Sequence[Action]
    program: str
    name: str = ""
    mode: str = "classic"
    question_marks: bool = False
    square_px: int = 16
    marks_end: bool = True
    """The format marks its own end, so a game that stops short was given up, not cut off."""
    played: datetime | None = None
    left_chords: bool = False
    """A left click on an opened square is a chord."""


@dataclass(frozen=True, slots=True)
class GameSet:
    """The bytes of each game, not yet read, so that a limit can stop the work early."""

    files: Sequence[bytes]
    read: Callable[[bytes], Recording]


class Cursor:
    """Reads big-endian values, and never past the end."""

    def __init__(self, data: bytes, at: int = 0) -> None:
        self.data = data
        self.at = at

    def take(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise ReplayError(tr(CUT_OFF))
        return self.data[self.at - count : self.at]

    def number(self, width: int = 1) -> int:
        if width == 1 and self.at < len(self.data):  # Every event begins with one byte.
            self.at += 1
            return self.data[self.at - 1]
        return int.from_bytes(self.take(width))

    def unpack(self, shape: str) -> tuple[Any, ...]:
        return struct.unpack(shape, self.take(struct.calcsize(shape)))

    def string(self) -> bytes:
        """Up to the next zero byte."""
        end = self.data.find(0, self.at)
        if end < 0:
            raise ReplayError(tr(CUT_OFF))
        return self.take(end + 1 - self.at)[:-1]

    def squares(self, count: int, origin: int = 0) -> list[Square]:
        """Pairs of bytes, the column first."""
        pairs = struct.iter_unpack("BB", self.take(2 * count))
        return [(row - origin, col - origin) for col, row in pairs]

    def board(self, origin: int = 0) -> Layout:
        width, height, count = self.unpack(">BBH")
        return checked_layout(width, height, self.squares(count, origin))


def checked_layout(width: int, height: int, mines: Sequence[Square]) -> Layout:
    try:
        grid = Size(width, height, len(mines)).grid
    except ValueError as error:
        raise ReplayError(as_clause(str(error)).rstrip(".。")) from None
    for mine in mines:
        if mine not in grid:
            raise ReplayError(tr("a mine lies off the board, at {square}", square=spell(mine)))
    if len(set(mines)) < len(mines):
        raise ReplayError(tr("two mines lie on one square"))
    return Layout(width, height, frozenset(mines))


def layout_from_bits(width: int, height: int, bits: str) -> Layout:
    """The bits go by rows, with 1 for a mine. Any past the last square are padding."""
    mined = [divmod(at, width) for at, bit in enumerate(bits[: width * height]) if bit == "1"]
    return checked_layout(width, height, mined)


def check_length(count: int) -> None:
    if count > MAX_ACTIONS:
        raise ReplayError(
            trn(
                "a replay can have at most {count:,} event",
                "a replay can have at most {count:,} events",
                MAX_ACTIONS,
            )
        )


def mode_name(number: int, names: Sequence[str] = MODES) -> str:
    return names[number] if 0 <= number < len(names) else "special rules"


def clean_name(text: bytes | str) -> str:
    """A name from a file, without control characters, and short enough for one line."""
    words = decode(text[:1000], NAME_ENCODINGS) if isinstance(text, bytes) else text[:1000]
    shown = [" " if unicodedata.category(char)[0] == "C" else char for char in words]
    return " ".join("".join(shown).split())[:MAX_TEXT]
