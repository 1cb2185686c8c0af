"""Draws any rows, with their chances of a mine if those are given."""

from collections.abc import Iterable

from sapper.core.arrays import NUMBER_MARKS, RowsLike, as_rows, plain
from sapper.core.drawing import Cell, Drawing
from sapper.minesweeper.state import COVERED, FLAG

_NUMBERS = {**NUMBER_MARKS, 10: "X"}
"""The Gymnasium environment gives 10 for the mine that went off."""


def draw(rows: RowsLike, chances: Iterable[Iterable[float]] | None = None) -> Drawing:
    """A board for `print` or a notebook. Covered squares show `chances`, as percentages."""
    marks = as_rows(rows, _NUMBERS)
    if chances is None:
        return Drawing(marks)
    try:
        table = [[float(chance) for chance in line] for line in plain(chances)]
    except (TypeError, ValueError):
        table = []
    if list(map(len, table)) != list(map(len, marks)):
        raise ValueError("The chances must be a table with a number for each square.")
    return Drawing([list(map(_cell, *pair)) for pair in zip(marks, table, strict=True)])


def _cell(mark: str, chance: float) -> str | Cell:
    if mark not in (COVERED, FLAG):
        return mark
    if not 0 <= chance <= 1:
        raise ValueError(f"A chance is from 0 to 1, not {chance}.")
    # Rounding must not make a square look proved.
    percent = round(chance * 100) if chance in (0, 1) else min(max(round(chance * 100), 1), 99)
    return Cell(f"{percent}%", background=f"hsl({round(120 * (1 - chance))},70%,75%)")
