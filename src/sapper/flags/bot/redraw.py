"""Draws a layout that fits an open board, each as likely as any other."""

from random import Random

import numpy as np

from sapper.core.game import IllegalMoveError
from sapper.core.grid import Grid, Rows, Square
from sapper.core.jit import Array, kernel
from sapper.flags import position
from sapper.flags.events import CLAIMS
from sapper.solver.board import COVERED, MINE, load
from sapper.solver.count import count
from sapper.solver.graph import COUNTED
from sapper.solver.sample import draw_layout, seed_draws

_MARKS = {position.COVERED: COVERED, **dict.fromkeys(CLAIMS, MINE)}


def redraw_mines(rows: Rows, mines: int, rng: Random) -> tuple[Square, ...]:
    """All the mines, including those that have been found."""
    grid = Grid.of(rows)
    marks = np.array([_MARKS.get(mark) or int(mark) for mark in "".join(rows)], np.int8)
    mined = _draw(marks, grid.width, mines, rng.getrandbits(32))
    if not len(mined):
        raise IllegalMoveError(
            "This position is too tangled to lay its mines afresh. Try another move.",
            "too_hard_to_redraw",
        )
    inside_border = mined.reshape(grid.height + 2, grid.width + 2)[1:-1, 1:-1]
    return tuple(square for square in grid if inside_border[square])


@kernel
def _draw(marks: Array, width: int, mines: int, seed: int) -> Array:
    """Which squares of the solver's board are mines. Empty if the board cannot be counted."""
    board, _ = load(marks, width)
    counted = count(board, width + 2, mines)
    if counted.status != COUNTED:
        return np.zeros(0, np.bool_)
    seed_draws(seed)
    return draw_layout(counted, board)
