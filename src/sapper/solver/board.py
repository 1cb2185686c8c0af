"""The board as kernels see it: one flat array with a border, and what single numbers prove.

An opened square holds its number less the mines already proved around it.
"""

import numpy as np

from sapper.core.jit import Array, kernel

COVERED, MINE, SAFE, WALL = 9, 10, 11, 12
"""SAFE is proved but not opened. WALL is the border, or a number with no covered square left."""

NOWHERE = 0
"""The index of no square: it lies in the border."""


@kernel
def steps_around(stride: int) -> tuple[int, ...]:
    return (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)


@kernel
def count_around(board: Array, stride: int, at: int, mark: int) -> int:
    total = 0
    for step in steps_around(stride):
        total += int(board[at + step] == mark)
    return total


@kernel
def lay_mine(board: Array, stride: int, at: int) -> None:
    board[at] = MINE
    for step in steps_around(stride):
        if board[at + step] < COVERED:
            board[at + step] -= 1


@kernel
def propagate(board: Array, stride: int, first: int, last: int) -> int:
    """Marks all that follows from single numbers, after a change from `first` to `last`.

    Returns a number that cannot be met, or NOWHERE.
    """
    at, end = max(first - stride - 1, 0), min(last + stride + 1, len(board) - 1)
    while at <= end:
        need = int(board[at])
        if need < COVERED:
            covered = 0
            for step in steps_around(stride):
                covered += int(board[at + step] == COVERED)
            if need < 0 or need > covered:
                return at
            if need in (0, covered):
                board[at] = WALL
                for step in steps_around(stride):
                    if board[at + step] == COVERED:
                        if need:
                            lay_mine(board, stride, at + step)
                        else:
                            board[at + step] = SAFE
                if covered:
                    end = min(max(end, at + 2 * stride + 2), len(board) - 1)
                    at = max(at - 2 * stride - 3, 0)
        at += 1
    return NOWHERE


@kernel
def load(marks: Array, width: int) -> tuple[Array, int]:
    """The propagated board for marks in reading order, and a number that cannot be met, if any."""
    stride, height = width + 2, len(marks) // width
    board = np.full(stride * (height + 2), WALL, np.int8)
    for row in range(height):
        for col in range(width):
            board[(row + 1) * stride + col + 1] = marks[row * width + col]
    for at in range(len(board)):
        if board[at] == MINE:
            lay_mine(board, stride, at)
    return board, propagate(board, stride, stride, len(board))


@kernel
def mark_proved(board: Array, stride: int, chances: Array) -> int:
    """Marks the squares that a count has proved, and returns how many are safe."""
    safe = 0
    for at in range(len(board)):
        if board[at] == COVERED and chances[at] == 1:
            lay_mine(board, stride, at)
        elif board[at] == SAFE or (board[at] == COVERED and chances[at] == 0):
            board[at] = SAFE
            safe += 1
    propagate(board, stride, stride, len(board))
    return safe
