"""Squares chosen without the network."""

import math

import numpy as np

from sapper.core.jit import as_int, kernel
from sapper.flags.bot.search import SearchRoot
from sapper.solver.board import COVERED, MINE, NOWHERE, SAFE, count_around, propagate, steps_around
from sapper.solver.count import count
from sapper.solver.graph import COUNTED


@kernel
def chance_of_zero(root: SearchRoot, at: int) -> float:
    board, stride = root.board.copy(), root.stride
    board[at] = 0
    if count_around(board, stride, at, as_int(MINE)) or propagate(board, stride, at, at) != NOWHERE:
        return 0.0
    counted = count(board, stride, root.mines)
    return math.exp(counted.log_layouts - root.log_layouts) if counted.status == COUNTED else 0.0


@kernel
def best_square(root: SearchRoot, caution: float) -> int:
    """The square with the highest P(mine) − caution × P(zero), and any of them on a tie."""
    board, stride, chances = root.board, root.stride, root.chances
    near_number = np.zeros(len(board), np.bool_)
    for at in range(len(board)):
        if board[at] < COVERED:
            for step in steps_around(stride):
                near_number[at + step] = board[at + step] == COVERED
    # Far from any number, a zero's chance depends only on how many squares it would clear.
    zero_by_size, left = np.full(10, -1.0), np.full(len(board), -np.inf)
    for at in range(len(board)):
        if board[at] == COVERED or board[at] == SAFE:
            left[at] = chances[at] + 1e-9 * np.random.random()
    best, best_worth = 0, -np.inf
    while left.max() > best_worth:
        at = int(np.argmax(left))
        worth, left[at], size, far = (
            left[at],
            -np.inf,
            int(board[at] == COVERED),
            not near_number[at],
        )
        for step in steps_around(stride):
            size += int(board[at + step] == COVERED)
            far = far and not near_number[at + step] and board[at + step] != MINE
        if caution and far and zero_by_size[size] < 0:
            zero_by_size[size] = chance_of_zero(root, at)
        if caution:
            worth -= caution * (zero_by_size[size] if far else chance_of_zero(root, at))
        if worth > best_worth:
            best, best_worth = at, worth
    return best
