"""Reads a position from text or a picture, choosing the reader by the content."""

from dataclasses import replace

from sapper.core.grid import tally
from sapper.core.i18n import tr
from sapper.minesweeper.formats.clauses import as_clause, capitalised
from sapper.minesweeper.formats.positions import array, jsminesweeper, metasweeper, plain, typed
from sapper.minesweeper.formats.positions.text import (
    MAX_BYTES,
    Position,
    UnreadableError,
    is_layout,
    split_lines,
)
from sapper.minesweeper.screenshot import ScreenshotError, limits, read_screenshot
from sapper.minesweeper.state import COVERED, FLAG
from sapper.solver.layout import MINE, NUMBERS, Layout

__all__ = ["MARKS", "MAX_BYTES", "Position", "PositionError", "read_position"]

MARKS = NUMBERS + COVERED + FLAG + MINE


class PositionError(ValueError):
    """A position that cannot be read. The message names the file and line, where there are any."""

    def __init__(self, source: str, line: int | None, reason: str) -> None:
        message = tr("line {line}: {reason}", line=line, reason=reason) if line else reason
        joint = ", " if line else ": "
        super().__init__(source + joint + message if source else capitalised(message))
        self._parts = source, line, reason

    def __reduce__(self) -> tuple[object, ...]:
        """Lets a worker process send the error back, with its message as it was translated."""
        return type(self), self._parts, {"args": self.args}


def read_position(data: bytes, mines: int | None = None, source: str = "") -> Position:
    """Reads the bytes of text or of a screenshot. A ValueError names the cause of a refusal.

    `mines` takes the place of the count in the file, and `source` names the file in messages.
    """
    try:
        position = _read_picture(data) if limits.is_picture(data) else _read_text(data)
    except ScreenshotError as error:
        raise PositionError(source, None, as_clause(str(error))) from None
    except UnreadableError as error:
        if kind := _other_kind(data):
            raise PositionError(source, None, kind) from None
        raise PositionError(source, error.line, str(error)) from None
    if mines is not None:
        position = replace(position, mines=mines, mines_line=None)
    shown, most = tally(position.rows, MINE), tally(position.rows, COVERED + FLAG + MINE)
    if position.mines is not None and not shown <= position.mines <= most:
        reason = _cannot_hold(position.mines, shown, most)
        raise PositionError(source, position.mines_line, reason)
    return position


def _cannot_hold(mines: int, shown: int, most: int) -> str:
    if shown:
        return tr(
            "the covered squares and shown mines can hold from {least} to {most} mines, "
            "not {mines}.",
            least=shown,
            most=most,
            mines=mines,
        )
    return tr(
        "the covered squares can hold from 0 to {most} mines, not {mines}.", most=most, mines=mines
    )


def _read_picture(data: bytes) -> Position:
    reading = read_screenshot(data)
    return Position(reading.rows, None, reading.doubtful)


def _read_text(data: bytes) -> Position:
    lines = split_lines(data)
    if position := plain.find(lines):
        return position
    for matches, read in (
        (metasweeper.matches, metasweeper.read),
        (jsminesweeper.matches, jsminesweeper.read),
        (array.matches, array.read),
    ):
        if matches(lines):
            return read(lines)
    return typed.read(lines)


def _other_kind(data: bytes) -> str | None:
    """A sentence that says what the data is, if it is a layout or a replay."""
    from sapper.minesweeper.formats.replay import reader_for  # Only a refusal needs it.

    try:
        content = reader_for(data)(data)
    except ValueError:
        return None
    if isinstance(content, Layout):
        return is_layout(tr("Drop it on a page of Sapper to play it, or give it to sapper replay."))
    return tr(
        "this is a replay, not a position. Drop it on a page of Sapper, or use sapper replay."
    )
