"""Corrects the two-click score of a guess by terms whose weights were fitted to rollouts."""

import numpy as np

from sapper.core.jit import Array
from sapper.solver.board import COVERED, WALL, steps_around
from sapper.solver.features import ANY_SAFE, FIFTY_FIFTIES, SAFE_SHARPNESS, SAFE_ZEROS, outcomes
from sapper.solver.value import inputs, network, win_chances

WEIGHTS = np.array([1.0, 0.2057, 0.0133, 0.0106, -0.0292, 0.0193, 0.0197, -0.342])
"""One for each of `terms`. `tools/guesses/fit.py` prints them."""
_FEATURES = [ANY_SAFE, SAFE_ZEROS, SAFE_SHARPNESS, FIFTY_FIFTIES]
_ROUNDING = 1e-9


def best_corrected(
    board: Array, stride: int, mines: int, squares: Array, scores: Array, log_layouts: float
) -> int:
    """The best of these squares, given their two-click scores."""
    if len(squares) == 1:
        return int(squares[0])
    corrected = np.empty(len(squares))
    for place, at in enumerate(squares.tolist()):
        shares, features = outcomes(board, stride, mines, log_layouts, at)
        corner = is_untouched_corner(board, stride, at)
        corrected[place] = terms(scores[place], corner, shares, features) @ WEIGHTS
    # Mirror images differ only by rounding, which must not decide between them.
    return int(squares[np.argmax(corrected >= corrected.max() - _ROUNDING)])


def is_untouched_corner(board: Array, stride: int, at: int) -> bool:
    return sorted(board[at + step] for step in steps_around(stride)) == [COVERED] * 3 + [WALL] * 5


def terms(score: float, corner: bool, shares: Array, features: Array) -> Array:
    """The logs of the score and of the network's value, the chance of no new mine around the
    square, whether it is a corner, and the means of some features over its outcomes.
    """
    chance, if_safe = shares @ win_chances(network(), features), shares / shares.sum()
    means = if_safe @ inputs(features[:, _FEATURES])
    return np.array([np.log(score), np.log(chance), if_safe[0], corner, *means])
