"""Boards in the middle of a game: playing them by logic, cutting them down and turning them."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from sapper.core.grid import Grid, Rows, Square, find, paint, tally, to_runs
from sapper.minesweeper.deal import deal
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.state import COVERED
from sapper.solver.cores import CoreSearch
from sapper.solver.layout import MINE, Layout
from sapper.solver.steps import read_clues, touching

BUDGET = 10_000_000
"""Partial layouts for one square. A board of 10×10 needs far fewer."""


@dataclass(frozen=True, slots=True)
class Board:
    layout: Layout
    rows: Rows
    """What the player sees, with `*` for a mine that has been found."""

    @classmethod
    def opening(cls, size: Size, rng: random.Random) -> "Board":
        first = (rng.randrange(size.height), rng.randrange(size.width))
        return cls.showing(deal(size, first, rng, opening=True), [first])

    @classmethod
    def showing(cls, layout: Layout, squares: Iterable[Square]) -> "Board":
        return cls(layout, layout.grid.filled(COVERED)).reveal(squares)

    def reveal(self, squares: Iterable[Square]) -> "Board":
        """Opens the safe ones among these squares, and marks the mines."""
        marks = self.layout.uncover(self.rows, squares, COVERED)
        return Board(self.layout, paint(self.rows, to_runs(marks)))

    def after_single_numbers(self) -> "Board":
        """Plays on until no number settles its squares alone."""
        board = self
        while squares := [
            square
            for clue in read_clues(board.rows).values()
            if clue.mines in (0, len(clue.squares))
            for square in clue.squares
        ]:
            board = board.reveal(squares)
        return board

    def provably_safe(self) -> list[Square]:
        """The covered squares that are safe in every layout that fits the numbers and the total."""
        clues, covered = read_clues(self.rows), set(find(self.rows, COVERED))
        left = len(self.layout.mines) - tally(self.rows, MINE)
        interior = covered - touching(clues).keys()

        def can_be_mine(square: Square) -> bool:
            totals = CoreSearch(clues, BUDGET).totals(list(clues), square)
            fewest = max(left - len(interior - {square}), 0)
            return any(totals >> total & 1 for total in range(fewest, left + 1))

        return [square for square in covered - self.layout.mines if not can_be_mine(square)]

    def cut(self, centre: Square, side: int) -> "Board":
        """A square window as a board of its own, so its numbers count only the mines inside it."""
        top = min(max(centre[0] - side // 2, 0), self.layout.height - side)
        left = min(max(centre[1] - side // 2, 0), self.layout.width - side)
        places = {(top + row, left + col): (row, col) for row, col in Grid(side, side)}
        return self._moved(places, side)

    def turned(self, rng: random.Random) -> "Board":
        """A square board in any of its eight rotations and mirror images."""
        side = self.layout.width
        rows, cols = (range(side)[:: rng.choice((1, -1))] for _ in range(2))
        places = {(row, col): (rows[row], cols[col]) for row, col in self.layout.grid}
        if rng.random() < 0.5:
            places = {square: (col, row) for square, (row, col) in places.items()}
        return self._moved(places, side)

    def _moved(self, places: dict[Square, Square], side: int) -> "Board":
        mines = frozenset(places[mine] for mine in self.layout.mines if mine in places)
        shown = [new for (row, col), new in places.items() if self.rows[row][col] != COVERED]
        return Board.showing(Layout(side, side, mines), shown)
