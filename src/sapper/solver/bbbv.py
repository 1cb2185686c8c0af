"""3BV: how many clicks a layout takes."""

from sapper.core.grid import Rows, Square, dilate, to_bits
from sapper.solver.layout import NUMBERS, Layout


def bbbv(layout: Layout) -> int:
    """3BV, the fewest left clicks that win: one for each opening, and each number outside them."""
    return bbbv_left(layout, layout.grid.filled("H"))


def bbbv_left(layout: Layout, seen: Rows) -> int:
    """The 3BV that a player has still to clear. An opening is cleared once all its zeros are."""
    width, opened = layout.width, to_bits(seen, NUMBERS)
    zeros, numbers = to_bits(layout.rows, "0"), to_bits(layout.rows, "12345678")
    left = (numbers & ~dilate(zeros, width) & ~opened).bit_count()
    while unopened := zeros & ~opened:
        edge = unopened & -unopened
        while edge:
            zeros ^= edge
            edge = dilate(edge, width) & zeros
        left += 1
    return left


def opening_size(layout: Layout, first: Square) -> int:
    """How many squares a first click opens."""
    return len(layout.uncover(layout.grid.filled("H"), [first], "H"))
