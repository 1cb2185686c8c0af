"""Layouts that logic alone can clear, made by repairing random ones."""

import random

import numpy as np

from sapper.core.grid import Grid, Square
from sapper.core.jit import clock, compiling
from sapper.solver.errors import NoLayoutError
from sapper.solver.layout import Layout
from sapper.solver.local import MARGIN, MINE
from sapper.solver.repair import empty_board, play_and_repair, scatter

DEADLINE_SECONDS = 3.0

_PASSES = 60
"""How often a deal is played and repaired before it is thrown away."""
_CROWDING_STEP = 0.02
"""Each deal that fails lets the next push its mines this much closer together."""


def lay(
    grid: Grid, mines: int, first: Square, rng: random.Random, seconds: float = DEADLINE_SECONDS
) -> Layout:
    """A layout that opens at `first` and never needs a guess, or NoLayoutError.

    A repair can spoil an earlier proof, so a layout counts only once it is won with none.
    """
    if mines == grid.width * grid.height - 1:  # The first click wins.
        return Layout(grid.width, grid.height, frozenset(grid) - {first})
    if mines >= grid.width * grid.height - len(grid.around(first)):
        raise NoLayoutError.because("no_room", row=first[0] + 1, column=first[1] + 1)
    stride = grid.width + 2 * MARGIN
    start = (first[0] + MARGIN) * stride + first[1] + MARGIN
    rng_state = np.array([rng.getrandbits(32) for _ in range(4)], np.int64)
    deadline, crowding = None, 1.0
    while True:
        board = empty_board(grid.width, grid.height)
        scatter(board, grid.width, start, mines, rng_state)
        for _ in range(_PASSES):
            if play_and_repair(board, start, crowding, rng_state):
                places = (board[MINE].nonzero()[0] - MARGIN * (stride + 1)).tolist()
                squares = frozenset([divmod(place, stride) for place in places])
                return Layout(grid.width, grid.height, squares)
            # Set late, because the first pass may have had to load the kernels.
            deadline = deadline or clock() + seconds
            if clock() >= deadline:
                raise NoLayoutError.because(
                    "timeout", width=grid.width, height=grid.height, mines=mines, seconds=seconds
                )
        crowding += _CROWDING_STEP


@compiling()
def warm_up() -> None:
    """Compiles the kernels, or loads them from disk."""
    lay(Grid(9, 9), 10, (4, 4), random.Random(0))
