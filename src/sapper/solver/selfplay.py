"""Plays whole games on the solver's own array, to avoid parsing text after every click."""

import numpy as np

from sapper.core.grid import Square
from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, MINE, SAFE, WALL, mark_proved, propagate, steps_around
from sapper.solver.count import count_with_chances
from sapper.solver.graph import COUNTED
from sapper.solver.guess import best_guess
from sapper.solver.layout import Layout

WON, STUCK, _TOO_HARD = range(3)


def wins(layout: Layout, first: Square) -> bool:
    """Whether `best_moves` clears this layout. A position past the work budget is a loss."""
    stride, mines = layout.width + 2, len(layout.mines)
    grid = np.full((layout.height + 2, stride), WALL, np.int8)
    grid[1:-1, 1:-1] = COVERED
    board, mined = grid.ravel(), np.zeros(grid.size, np.bool_)
    mined[[(row + 1) * stride + col + 1 for row, col in layout.mines]] = True
    click = (first[0] + 1) * stride + first[1] + 1
    while not mined[click]:
        board[click] = SAFE
        if (outcome := open_all_safe(board, stride, mined, mines)) != STUCK:
            return outcome == WON
        click = best_guess(board, stride, mines)
    return False


@kernel
def open_all_safe(board: Array, stride: int, mined: Array, mines: int) -> int:
    """`mined` is read only for the number on a square that has been proved safe."""
    while True:
        first, last, covered = len(board), -1, 0
        for at in range(len(board)):
            covered += int(board[at] == COVERED)
            if board[at] == SAFE:
                need = 0
                for step in steps_around(stride):
                    need += int(mined[at + step] and board[at + step] != MINE)
                board[at], first, last = need, min(first, at), at
        if last >= 0:
            propagate(board, stride, first, last)
        elif covered == 0:
            return WON
        else:
            status, _, _, chances, _ = count_with_chances(board, stride, mines)
            if status != COUNTED:
                return _TOO_HARD
            if not mark_proved(board, stride, chances):
                return STUCK if COVERED in board else WON
