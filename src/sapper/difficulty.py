"""How much clicking a layout takes."""

from sapper.grid import Rows, Square, find
from sapper.layout import Layout


def bbbv(layout: Layout) -> int:
    """3BV, the fewest left clicks that win: one for each opening, and each number outside them."""
    return bbbv_left(layout, layout.grid.filled("H"))


def bbbv_left(layout: Layout, seen: Rows) -> int:
    """The 3BV that a player has still to clear. An opening is cleared once all its zeros are."""
    grid, rows, opened = layout.grid, layout.rows, set(find(seen, "012345678"))
    zeros, numbers = set(find(rows, "0")), set(find(rows, "12345678"))
    openings = 0
    while zeros:
        reached = [zeros.pop()]
        for square in reached:
            around = grid.around(square)
            numbers.difference_update(around)
            reached += zeros.intersection(around)
            zeros.difference_update(around)
        openings += not opened.issuperset(reached)
    return openings + len(numbers - opened)


def opening_size(layout: Layout, first: Square) -> int:
    """How many squares a first click opens."""
    return len(layout.uncover(layout.grid.filled("H"), [first], "H"))
