"""How much clicking a layout takes."""

from sapper.grid import Rows, Square
from sapper.layout import Layout


def bbbv(layout: Layout) -> int:
    """3BV, the fewest left clicks that win: one for each opening, and each number outside them."""
    return bbbv_left(layout, layout.grid.filled("H"))


def bbbv_left(layout: Layout, seen: Rows) -> int:
    """The 3BV that a player has still to clear. An opening is cleared once all its zeros are."""
    stride, opened = layout.width + 1, _bits(seen, "012345678")
    zeros, numbers = _bits(layout.rows, "0"), _bits(layout.rows, "12345678")
    left = (numbers & ~_grown(zeros, stride) & ~opened).bit_count()
    while unopened := zeros & ~opened:
        edge = unopened & -unopened
        while edge:
            zeros ^= edge
            edge = _grown(edge, stride) & zeros
        left += 1
    return left


def opening_size(layout: Layout, first: Square) -> int:
    """How many squares a first click opens."""
    return len(layout.uncover(layout.grid.filled("H"), [first], "H"))


def _bits(rows: Rows, marks: str) -> int:
    """A bit for each square with one of these marks. A spare bit keeps the rows apart."""
    digits = bytearray(b"0" * 256)
    for mark in marks:
        digits[ord(mark)] = ord("1")
    return int(" ".join(rows).encode().translate(digits), 2)


def _grown(squares: int, stride: int) -> int:
    """The squares and their neighbours."""
    wide = squares | squares << 1 | squares >> 1
    return wide | wide << stride | wide >> stride
