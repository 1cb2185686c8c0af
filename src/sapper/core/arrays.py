"""Turns the NumPy arrays and numbers that callers give into Python's, without importing NumPy."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any

from sapper.core.grid import Rows, spell

RowsLike = Iterable[Any]
"""Strings, one for each row, or a table of single marks or of numbers."""

NUMBER_MARKS = {**{count: str(count) for count in range(9)}, -1: "H", 9: "H"}
"""Both are usual for a covered square, and the Gymnasium environment gives 9."""
_NOT_ROWS = "A position is a list of rows, each with at least one square."


def plain(value: Any) -> Any:
    """A NumPy array as lists, a NumPy number as Python's, and anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def plain_within(value: Any, depth: int) -> Any:
    """The same for what lies in lists, tuples and mappings, down to that depth."""
    if depth and isinstance(value, Mapping):
        return {key: plain_within(item, depth - 1) for key, item in value.items()}
    if depth and isinstance(value, list | tuple):
        return [plain_within(item, depth - 1) for item in value]
    return plain(value)


def whole_number(value: Any, name: str) -> int:
    """As Python's own integer, since NumPy's overflow and cannot seed `Random`."""
    try:
        return operator.index(value)
    except TypeError:
        raise ValueError(f"The {name} must be a whole number, not {value!r:.40}.") from None


def as_rows(board: RowsLike, numbers: Mapping[int, str] = NUMBER_MARKS) -> Rows:
    """Checks the shape. Which marks are allowed is left to each game."""
    lines = plain(board)
    if isinstance(lines, str | bytes) or not isinstance(lines, Iterable):
        raise ValueError(_NOT_ROWS)
    rows = tuple(_as_row(plain(line), row, numbers) for row, line in enumerate(lines))
    if not rows or not rows[0]:
        raise ValueError(_NOT_ROWS)
    for number, line in enumerate(rows, 1):
        if len(line) != len(rows[0]):
            raise ValueError(f"Row {number} has {len(line)} squares, but row 1 has {len(rows[0])}.")
    return rows


def _as_row(line: object, row: int, numbers: Mapping[int, str]) -> str:
    if isinstance(line, bytes):
        return line.decode("latin_1")
    if isinstance(line, str):
        return line
    if not isinstance(line, Iterable):
        raise ValueError(_NOT_ROWS)
    return "".join(_as_mark(plain(value), row, col, numbers) for col, value in enumerate(line))


def _as_mark(value: object, row: int, col: int, numbers: Mapping[int, str]) -> str:
    if isinstance(value, bytes):
        value = value.decode("latin_1")
    if isinstance(value, str) and len(value) == 1:
        return value
    # A table of booleans is a mask, and would pass for a board of zeros and ones.
    if isinstance(value, int | float) and not isinstance(value, bool) and value in numbers:
        return numbers[int(value)]
    raise ValueError(
        f"{value!r:.40} at {spell((row, col))} is not one mark, "
        "a number from 0 to 8, or -1 or 9 for a covered square."
    )
