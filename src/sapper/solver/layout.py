"""Where the mines lie, and what opening a square uncovers. Every mine game shares this."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from sapper.core.drawing import draw_html, draw_text
from sapper.core.grid import Grid, Rows, Square, dilate, find, to_bits

NUMBERS, MINE = "012345678", "*"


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
        # A border of spare squares saves a check at every edge.
        counts = [[0] * (self.width + 2) for _ in range(self.height + 2)]
        for row, col in self.mines:
            for line in counts[row : row + 3]:
                line[col] += 1
                line[col + 1] += 1
                line[col + 2] += 1
        for row, col in self.mines:
            counts[row + 1][col + 1] = 9
        marks = NUMBERS + MINE
        return tuple("".join([marks[count] for count in line[1:-1]]) for line in counts[1:-1])

    def safe_start(self) -> Square:
        """A square with no mine, and a zero if there is one."""
        return (find(self.rows, "0") or find(self.rows, "12345678"))[0]

    def uncover(self, seen: Rows, squares: Iterable[Square], closed: str) -> dict[Square, str]:
        """Opens squares, and spreads from each zero to those whose mark in `seen` is `closed`."""
        stride, openable = self.width + 1, to_bits(seen, closed)
        reached = edge = sum({1 << row * stride + col for row, col in squares})
        while edge := dilate(edge & self._zeros, self.width) & openable & ~reached:
            reached |= edge
        # No loop over all the squares here, since a replay may hold thousands of clicks.
        marks, runs = " ".join(self.rows), re.finditer("1+", f"{reached:b}"[::-1])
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
