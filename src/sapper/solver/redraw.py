"""Lays the mines of a position afresh, with each layout that fits as likely as any other."""

from collections.abc import Sequence
from random import Random

import numpy as np

from sapper.core.grid import Grid, Square
from sapper.core.jit import Array, kernel
from sapper.solver.analysis import read
from sapper.solver.count import count
from sapper.solver.errors import TooHardError
from sapper.solver.graph import COUNTED
from sapper.solver.sample import draw_layout, seed_draws


def redraw_mines(rows: Sequence[str], mines: int, rng: Random) -> tuple[Square, ...]:
    """All the mines, including the known ones (`*`). Some layout must fit the rows."""
    board, stride = read(rows)
    mined = _draw(board, stride, mines, rng.getrandbits(32))
    if not len(mined):
        raise TooHardError("This position has too many linked numbers to lay its mines afresh.")
    inside_border = mined.reshape(-1, stride)[1:-1, 1:-1]
    return tuple(square for square in Grid.of(rows) if inside_border[square])


@kernel
def _draw(board: Array, stride: int, mines: int, seed: int) -> Array:
    """Which squares of the solver's board are mines. Empty if the board cannot be counted."""
    counted = count(board, stride, mines)
    if counted.status != COUNTED:
        return np.zeros(0, np.bool_)
    seed_draws(seed)
    return draw_layout(counted, board)
