"""A JSMinesweeper link. The whole position is in its `analysis` value, so nothing is fetched."""

import re
from collections.abc import Sequence
from itertools import groupby
from string import ascii_letters, digits

from sapper.core.grid import Grid, Rows
from sapper.core.i18n import tr
from sapper.minesweeper.formats.positions import text
from sapper.minesweeper.formats.positions.text import Line, Position, UnreadableError
from sapper.minesweeper.state import COVERED, FLAG

_VALUE = re.compile(r"[?&;]analysis=([0-9A-Za-z]*)")
_ALPHABET = ascii_letters + digits
_BASES = dict(zip("012345678IHFO", (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True))
"""Each mark owns this many characters of the alphabet, as digits for the length of its runs."""
_SLICES = [(mark, digit) for mark, base in _BASES.items() for digit in range(base)]
_DIGITS = dict(zip(_ALPHABET, _SLICES, strict=True))
_UNOPENED = {"H": COVERED, "I": COVERED, "F": FLAG, "O": FLAG}
_HEADER, _LONGEST_RUN = 8, 16


def matches(lines: Sequence[Line]) -> bool:
    return any(_VALUE.search(line.text) for line in lines)


def read(lines: Sequence[Line]) -> Position:
    line = text.only_one([line for line in lines if _VALUE.search(line.text)])
    value, *others = set(_VALUE.findall(line.text))
    if others:
        raise UnreadableError(line.number, tr("there are two links here; give only one."))
    damaged = UnreadableError(line.number, tr("this JSMinesweeper link is cut off or damaged."))
    if len(value) <= _HEADER:
        raise damaged
    width, height, mines = (
        _number([_ALPHABET.index(char) for char in part], len(_ALPHABET))
        for part in (value[:2], value[2:4], value[4:_HEADER])
    )
    text.check_sides(width, height, line.number)
    marks = ""
    for mark, group in groupby(map(_DIGITS.__getitem__, value[_HEADER:]), lambda pair: pair[0]):
        run, base = [digit for _, digit in group], _BASES[mark]
        length = len(run) if base == 1 else _number(run[:_LONGEST_RUN], base)
        if not 0 < length <= width * height - len(marks):
            raise damaged
        marks += mark * length
    if len(marks) != width * height:
        raise damaged
    rows = _restore([marks[at : at + width] for at in range(0, len(marks), width)])
    if any(len(row) != width or "9" in row for row in rows):
        raise damaged
    return Position(rows, mines, mines_line=line.number)


def _number(places: Sequence[int], base: int) -> int:
    total = 0
    for digit in places:
        total = total * base + digit
    return total


def _restore(reduced: Sequence[str]) -> Rows:
    """The link holds each number less the F and I squares beside it."""
    grid = Grid.of(reduced)

    def mark_at(row: int, col: int) -> str:
        mark = reduced[row][col]
        if mark in _UNOPENED:
            return _UNOPENED[mark]
        return str(int(mark) + sum(reduced[r][c] in "FI" for r, c in grid.around((row, col))))

    return tuple(
        "".join(mark_at(row, col) for col in range(grid.width)) for row in range(grid.height)
    )
