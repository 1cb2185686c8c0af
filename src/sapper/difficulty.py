"""How much clicking a layout takes."""

from sapper.grid import Square, find
from sapper.layout import Layout


def bbbv(layout: Layout) -> int:
    """3BV, the fewest left clicks that win: one for each opening, and each number outside them."""
    grid, rows = layout.grid, layout.rows
    zeros, numbers = set(find(rows, "0")), set(find(rows, "12345678"))
    openings = 0
    while zeros:
        openings += 1
        reached = [zeros.pop()]
        for square in reached:
            around = grid.around(square)
            numbers.difference_update(around)
            reached += zeros.intersection(around)
            zeros.difference_update(around)
    return openings + len(numbers)


def opening_size(layout: Layout, first: Square) -> int:
    """How many squares a first click opens."""
    return len(layout.uncover(layout.grid.filled("H"), [first], "H"))
