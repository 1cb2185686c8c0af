"""Metasweeper's `.board` text. Only its `[view]` is read, since `[real]` is hidden from play."""

import re
from collections.abc import Sequence
from itertools import takewhile

from sapper.core.i18n import tr
from sapper.minesweeper.formats.positions import text
from sapper.minesweeper.formats.positions.alphabets import METASWEEPER
from sapper.minesweeper.formats.positions.prose import without_prose
from sapper.minesweeper.formats.positions.text import Line, Position, UnreadableError

_SECTIONS = ("[real]", "[view]")


def matches(lines: Sequence[Line]) -> bool:
    marks = [line.marks.lower() for line in lines]
    headed = any(line.startswith(("#minesweeper-board", "columns:", "rows:")) for line in marks)
    return headed and any(line in _SECTIONS for line in marks)


def read(lines: Sequence[Line]) -> Position:
    views = [line for line in lines if line.marks.lower() == "[view]"]
    if not views:
        raise UnreadableError(None, text.is_layout(tr("It has a [real] section and no [view].")))
    view = text.only_one(views)
    (width, width_line), (height, height_line), (mines, mines_line) = (
        _field(lines, key) for key in ("columns", "rows", "mines")
    )
    text.check_sides(width, height, width_line)
    below = lines[lines.index(view) + 1 :]
    section = list(takewhile(lambda line: line.marks.lower() not in _SECTIONS, below))
    board = without_prose(section, width)
    for line in board:
        if unknown := [mark for mark in line.marks if mark not in METASWEEPER]:
            reason = tr(
                "{mark} is not a square of a [view]: use 0 to 8, U, F, ?, X, @ or #.",
                mark=repr(unknown[0]),
            )
            raise UnreadableError(line.number, reason)
    text.check_width(board, width, width_line)
    text.check_height(board, height, height_line)
    rows = tuple("".join(METASWEEPER[mark] for mark in line.marks) for line in board)
    return Position(rows, mines, (), tuple(line.number for line in board), mines_line)


def _field(lines: Sequence[Line], key: str) -> tuple[int, int]:
    """Its value, and the line that it is on."""
    found = [line for line in lines if line.marks.lower().startswith(f"{key}:")]
    if not found:
        raise UnreadableError(None, tr("a Metasweeper board needs a '{key}:' line.", key=key))
    line = text.only_one(found)
    value = line.text.partition(":")[2].strip()
    if not re.fullmatch("[0-9]{1,9}", value):
        raise UnreadableError(
            line.number,
            tr("'{key}:' needs a whole number, not {text}.", key=key, text=repr(value[:20])),
        )
    return int(value), line.number
