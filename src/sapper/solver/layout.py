"""Where the mines lie, and what opening a square uncovers. Every mine game shares this."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sapper.core.drawing import draw_html, draw_text
from sapper.core.grid import Grid, Rows, Square, dilate, find, to_bits

NUMBERS, MINE = "012345678", "*"
_MARKS = NUMBERS.ljust(256, MINE).encode()
"""By count, where a mine counts 9 for its own square."""
_ONES = re.compile("1+")


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    mines: frozenset[Square]

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    @cached_property
    def rows(self) -> Rows:
        """The board with everything uncovered: `*` for a mine, and otherwise its number."""
        # Each square is one byte of a long integer, so that a few shifts sum all the neighbours.
        stride = self.width + 1
        mines = bytearray(stride * (self.height + 2))
        for row, col in self.mines:
            mines[row * stride + col] = 1
        board = int.from_bytes(mines, "little")
        across = board + (board << 8) + (board >> 8)
        counts = across + (across << 8 * stride) + (across >> 8 * stride) + 8 * board
        marks = counts.to_bytes(len(mines), "little").translate(_MARKS).decode()
        return tuple(marks[at : at + self.width] for at in range(0, stride * self.height, stride))

    def safe_start(self) -> Square:
        """A square with no mine, and a zero if there is one."""
        return (find(self.rows, "0") or find(self.rows, "12345678"))[0]

    def uncover(self, seen: Rows, squares: Iterable[Square], closed: str) -> dict[Square, str]:
        """Opens squares, and spreads from each zero to those whose mark in `seen` is `closed`."""
        clicked = {(row, col): self.rows[row][col] for row, col in sorted(squares)}
        if "0" not in clicked.values():
            return clicked
        stride, openable = self.width + 1, to_bits(seen, closed)
        reached = edge = sum(1 << row * stride + col for row, col in clicked)
        while edge := dilate(edge & self._zeros, self.width) & openable & ~reached:
            reached |= edge
        # No loop over all the squares here, since a replay may hold thousands of clicks.
        marks, runs = " ".join(self.rows), _ONES.finditer(f"{reached:b}"[::-1])
        return {divmod(at, stride): marks[at] for found in runs for at in range(*found.span())}

    def __str__(self) -> str:
        return draw_text(self.rows, self._caption())

    def _repr_html_(self) -> str:
        return draw_html(self.rows, self._caption())

    def _caption(self) -> str:
        return f"{self.width}x{self.height}/{len(self.mines)}"

    @cached_property
    def _zeros(self) -> int:
        return to_bits(self.rows, "0")
