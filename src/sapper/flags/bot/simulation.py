"""What a square or a bomb would uncover, on the solver's board."""

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.flags.position import BOMB_SIDE
from sapper.solver.board import COVERED, MINE, SAFE, WALL, count_around, lay_mine, steps_around
from sapper.solver.count import count_with_chances
from sapper.solver.graph import COUNTED, IMPOSSIBLE


@kernel
def uncover(board: Array, stride: int, mined: Array, squares: Array) -> int:
    """Opens squares of a sampled layout, and spreads from zeros. Returns the mines found."""
    queue, queued, found = np.empty(len(board), np.int64), 0, 0
    for at in squares:
        if board[at] == COVERED and mined[at]:
            lay_mine(board, stride, at)
            found += 1
    for at in squares:
        if board[at] == COVERED or board[at] == SAFE:
            board[at], queue[queued] = WALL, at
            queued += 1
    while queued:
        queued -= 1
        at, number = queue[queued], 0
        for step in steps_around(stride):
            number += int(mined[at + step])
        board[at] = number - count_around(board, stride, at, as_int(MINE))
        for step in steps_around(stride):
            if number == 0 and (board[at + step] == COVERED or board[at + step] == SAFE):
                board[at + step], queue[queued] = WALL, at + step
                queued += 1
    return found


@kernel
def area_at(corner: int, stride: int, length: int) -> Array:
    """The squares of the bomb whose top left is `corner`."""
    wide, high = min(BOMB_SIDE, stride - 2), min(BOMB_SIDE, length // stride - 2)
    squares = np.empty(wide * high, np.int64)
    for place in range(wide * high):
        squares[place] = corner + place // wide * stride + place % wide
    return squares


@kernel
def bomb_yields(board: Array, stride: int, chances: Array) -> Array:
    """The mines that a bomb can expect, by its top left square; −1 where there is no such bomb."""
    height = len(board) // stride - 2
    wide, high = min(BOMB_SIDE, stride - 2), min(BOMB_SIDE, height)
    sums, yields = np.zeros(len(board)), np.full(len(board), -1.0)
    for at in range(stride + 1, len(board)):
        own = chances[at] if board[at] == COVERED else 0.0
        sums[at] = own + sums[at - 1] + sums[at - stride] - sums[at - stride - 1]
    for row in range(height - high + 1):
        for col in range(stride - 1 - wide):
            above, below = row * stride + col, (row + high) * stride + col
            total = sums[below + wide] - sums[below] - sums[above + wide] + sums[above]
            yields[above + stride + 1] = total
    return yields


@kernel
def count_within_budget(
    board: Array, stride: int, mines: int, budget: int
) -> tuple[int, float, Array]:
    """The status, the log of the layouts and the chances, after dropping numbers if need be.

    Scattered numbers can form a mesh that is slow to count. What fewer numbers prove is still true.
    """
    while True:
        status, _, log_layouts, chances, work = count_with_chances(board, stride, mines)
        if status == IMPOSSIBLE or (status == COUNTED and work <= budget + len(board)):
            return status, log_layouts, chances
        for at in range(len(board)):
            if board[at] < COVERED and np.random.random() < 0.1:
                board[at] = WALL
