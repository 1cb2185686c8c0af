"""Scores a guess by the chance of surviving both it and the click after it.

The score and its weights are David Hill's, from his Minesweeper solver.
"""

import math

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, NOWHERE, SAFE, count_around, propagate, steps_around
from sapper.solver.count import count_with_chances
from sapper.solver.graph import COUNTED

PROGRESS_BONUS = 0.001
_BEST_WEIGHT = 0.8


@kernel
def is_dead(board: Array, stride: int, chances: Array, at: int) -> bool:
    """Whether nearby clues fix the number that a square would show, so it gives no information."""
    steps = steps_around(stride)
    unknown = 0
    for bit in range(8):
        unknown |= int(0 < chances[at + steps[bit]] < 1) << bit
    # Sets of neighbours with a known sum, as bit masks, are taken away for as long as one fits.
    for down in range(-2, 3):
        for across in range(-2, 3):
            clue = at + down * stride + across
            if unknown == 0 or not 0 <= clue < len(board) or board[clue] >= COVERED:
                continue
            fixed = 0
            for step in steps:
                if clue + step != at and 0 < chances[clue + step] < 1:
                    member = 256
                    for bit in range(8):
                        if clue + step == at + steps[bit]:
                            member = 1 << bit
                    fixed |= member
            if fixed & ~unknown == 0:
                unknown &= ~fixed
    return unknown == 0


@kernel
def next_safety(board: Array, stride: int, chances: Array) -> tuple[float, bool]:
    """A weighted mean of the two best safeties, dead squares aside, and whether one is certain."""
    first = second = dead = -1.0
    for at in range(len(board)):
        safety = 1 - chances[at]
        if safety > second and safety > 0 and (board[at] == COVERED or board[at] == SAFE):
            if not is_dead(board, stride, chances, at):
                first, second = max(first, safety), min(first, safety)
            elif safety < 1:
                dead = max(dead, safety)
    if first < 0:
        return (1.0 if dead < 0 else dead), dead < 0
    return _BEST_WEIGHT * first + (1 - _BEST_WEIGHT) * (first if second < 0 else second), first == 1


@kernel
def two_click_score(
    board: Array,
    stride: int,
    mines: int,
    log_layouts: float,
    at: int,
    safety: float,
    threshold: float,
) -> tuple[float, int]:
    """The score, which is 0 if the square is dead or cannot reach `threshold`, and the work."""
    survival = progress = 0.0
    remaining, outcomes, work = safety, 0, 0
    trial = np.empty_like(board)
    for shown in range(count_around(board, stride, at, COVERED) + 1):
        if remaining < 1e-9:
            break
        if (survival + remaining) * (1 + PROGRESS_BONUS * (progress + remaining)) <= threshold:
            return 0.0, work
        for square in range(len(board)):
            trial[square] = board[square]
        trial[at] = shown
        if propagate(trial, stride, at, at) != NOWHERE:
            continue
        status, _, log_fitting, chances, effort = count_with_chances(trial, stride, mines)
        work += effort
        if status == COUNTED:
            share = math.exp(log_fitting - log_layouts)
            onward, certain = next_safety(trial, stride, chances)
            survival += share * onward
            progress += share * certain
            remaining -= share
            outcomes += 1
    return (survival * (1 + PROGRESS_BONUS * progress) if outcomes > 1 else 0.0), work
