"""The constants and geometry of Flags, which the rules and the computer share."""

from dataclasses import dataclass

from sapper.core.grid import Grid, Square

SIDE, MINES, BOMB_SIDE = 16, 51, 5
COVERED, MOVERS, OPPONENTS = "H", "A", "B"
"""In the rows that a player is given: a covered square, and a mine found by each side."""


@dataclass(frozen=True, slots=True)
class Move:
    """A square to open or, for a bomb, the centre of its area."""

    row: int
    col: int
    bomb: bool = False


def goal(mines: int) -> int:
    return mines // 2 + 1


def bomb_area(grid: Grid, centre: Square) -> list[Square]:
    """Ruling: at an edge the area slides inward, and keeps its size."""
    rows, cols = _span(centre[0], grid.height), _span(centre[1], grid.width)
    return [(row, col) for row in rows for col in cols]


def squares_of(grid: Grid, move: Move) -> list[Square]:
    """The squares that a move is aimed at, in reading order."""
    return bomb_area(grid, (move.row, move.col)) if move.bomb else [(move.row, move.col)]


def corners(grid: Grid, move: Move) -> tuple[Square, Square]:
    squares = squares_of(grid, move)
    return squares[0], squares[-1]


def _span(centre: int, length: int) -> range:
    start = max(min(centre - BOMB_SIDE // 2, length - BOMB_SIDE), 0)
    return range(start, min(start + BOMB_SIDE, length))
