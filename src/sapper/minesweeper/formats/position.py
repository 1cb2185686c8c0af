"""Reads a position from text or a picture, choosing the reader by the content."""

from dataclasses import replace

from sapper.core.grid import tally
from sapper.minesweeper.formats.positions import array, jsminesweeper, metasweeper, plain, typed
from sapper.minesweeper.formats.positions.text import (
    IS_LAYOUT,
    MAX_BYTES,
    Position,
    UnreadableError,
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
        place = ", ".join(filter(None, [source, f"line {line}" if line else ""]))
        message = f"{place}: {reason}" if place else reason
        super().__init__(message if source else message[0].upper() + message[1:])
        self._parts = source, line, reason

    def __reduce__(self) -> tuple[type["PositionError"], tuple[str, int | None, str]]:
        """Lets a worker process send the error back."""
        return type(self), self._parts


def read_position(data: bytes, mines: int | None = None, source: str = "") -> Position:
    """Reads the bytes of text or of a screenshot. A ValueError names the cause of a refusal.

    `mines` takes the place of the count in the file, and `source` names the file in messages.
    """
    try:
        position = _read_picture(data) if limits.is_picture(data) else _read_text(data)
    except ScreenshotError as error:
        raise PositionError(source, None, str(error)[0].lower() + str(error)[1:]) from None
    except UnreadableError as error:
        if kind := _other_kind(data):
            raise PositionError(source, None, kind) from None
        raise PositionError(source, error.line, str(error)) from None
    if mines is not None:
        position = replace(position, mines=mines, mines_line=None)
    shown, most = tally(position.rows, MINE), tally(position.rows, COVERED + FLAG + MINE)
    if position.mines is not None and not shown <= position.mines <= most:
        squares = "covered squares and shown mines" if shown else "covered squares"
        reason = f"the {squares} can hold from {shown} to {most} mines, not {position.mines}."
        raise PositionError(source, position.mines_line, reason)
    return position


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
        return f"{IS_LAYOUT} Drop it on a page of Sapper to play it, or give it to sapper replay."
    return "this is a replay, not a position. Drop it on a page of Sapper, or use sapper replay."
