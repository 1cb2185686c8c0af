"""Expert games on the solver's own array, one guess at a time."""

import numpy as np

from sapper.core.jit import Array
from sapper.solver.board import COVERED, SAFE, WALL, steps_around
from sapper.solver.count import count
from sapper.solver.endgame import solve_endgame
from sapper.solver.guess import ENDGAME_BUDGET
from sapper.solver.selfplay import STUCK, WON, open_all_safe

WIDTH, HEIGHT, MINES = 30, 16, 99
STRIDE = WIDTH + 2
CORNER = STRIDE + 1
WIDE_MARGIN = 0.04
"""Training tries worse guesses than play does."""
_EMPTY = np.pad(np.full((HEIGHT, WIDTH), COVERED, np.int8), 1, constant_values=WALL).ravel()
_OTHERS = np.flatnonzero(_EMPTY == COVERED)[1:]
_STEPS = np.array(steps_around(STRIDE))


def deal(rng: np.random.Generator) -> tuple[Array, Array]:
    """A covered board, and mines drawn evenly from all squares but the corner."""
    mined = np.zeros(len(_EMPTY), np.bool_)
    mined[rng.permutation(_OTHERS)[:MINES]] = True
    return _EMPTY.copy(), mined


def click(board: Array, mined: Array, at: int) -> float | None:
    """Opens a square and all that logic then proves. Gives 1 for a win and 0 for a loss."""
    if mined[at]:
        return 0.0
    board[at] = SAFE
    outcome = open_all_safe(board, STRIDE, mined, MINES)
    return None if outcome == STUCK else float(outcome == WON)


def shown(board: Array, mined: Array, at: int) -> int:
    """What a safe square would show, less the mines already proved around it."""
    return int(np.count_nonzero(mined[at + _STEPS] & (board[at + _STEPS] == COVERED)))


def exact_chance(board: Array, layouts: int) -> float | None:
    """The chance to win with perfect play, if no more than so many layouts fit."""
    counted = count(board, STRIDE, MINES)
    square, chance = solve_endgame(board, STRIDE, counted, layouts, ENDGAME_BUDGET)
    return chance if square else None


def is_early(board: Array) -> bool:
    """Whether so little is open that the position recurs in many games."""
    return int(np.count_nonzero(board == COVERED)) >= WIDTH * HEIGHT - 6
