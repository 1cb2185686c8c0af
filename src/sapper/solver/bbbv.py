"""3BV, openings and islands: how many clicks a layout takes."""

from sapper.core.grid import Rows, Square, dilate, to_bits
from sapper.solver.layout import NUMBERS, Layout


def bbbv(layout: Layout) -> int:
    """3BV, the fewest left clicks that win: one for each opening, and each number outside them."""
    return bbbv_left(layout, layout.grid.filled("H"))


def bbbv_left(layout: Layout, seen: Rows) -> int:
    """The 3BV that a player has still to clear. An opening is cleared once all its zeros are."""
    opened = to_bits(seen, NUMBERS)
    return (lone_numbers(layout) & ~opened).bit_count() + openings_left(layout, seen)


def openings_left(layout: Layout, seen: Rows) -> int:
    zeros = to_bits(layout.rows, "0")
    return len(groups(zeros, layout.width, ~to_bits(seen, NUMBERS)))


def islands_left(layout: Layout, seen: Rows) -> int:
    """An island is a group of numbers that touch each other, and no zero."""
    return len(groups(lone_numbers(layout), layout.width, ~to_bits(seen, NUMBERS)))


def lone_numbers(layout: Layout) -> int:
    """The numbers that touch no zero, as a set from `to_bits`."""
    return to_bits(layout.rows, "12345678") & ~dilate(to_bits(layout.rows, "0"), layout.width)


def groups(squares: int, width: int, touching: int = -1) -> list[int]:
    """Splits a set from `to_bits` into connected groups, and keeps those that overlap another."""
    found = []
    while wanted := squares & touching:
        edge, before = wanted & -wanted, squares
        while edge:
            squares ^= edge
            edge = dilate(edge, width) & squares
        found.append(before ^ squares)
    return found


def opening_size(layout: Layout, first: Square) -> int:
    """How many squares a first click opens."""
    return len(layout.uncover(layout.grid.filled("H"), [first], "H"))
