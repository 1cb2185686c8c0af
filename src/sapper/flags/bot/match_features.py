"""The network's further input for a match between the search and a player that does not search."""

import math

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.solver.board import COVERED, MINE, SAFE, count_around, steps_around

CAUTION = 4.0
_GROUPS, _TRAITS, _SQUARES_IN_GROUP = 3, 12, 5
RACE_FEATURES, ZERO_FEATURES, SQUARE_FEATURES = 12, 11, _GROUPS * _TRAITS


@kernel
def fill_race_features(need: int, their_need: int, best_bomb: float, features: Array) -> None:
    """The steps in the score at which a bomb becomes legal, or worth dropping."""
    lead = their_need - need
    features[0], features[1], features[2] = int(lead == -1), int(lead == 0), int(lead == 1)
    features[3], features[4] = int(lead == 2), max(-1.0, min(lead / 4, 1.0))
    features[5], features[6] = int(need == 1), int(their_need == 1)
    features[7], features[8] = int(need == 2), int(their_need == 2)
    if best_bomb > 0:
        features[9] = int(lead < 0 and best_bomb >= min(need, 8) - 1e-9)
        features[10] = max(0.0, 1 - abs(need - best_bomb) / 4)
        features[11] = max(0.0, 1 - abs(their_need - best_bomb) / 4)


@kernel
def fill_spread_features(
    board: Array, stride: int, chances: Array, zero: int, features: Array
) -> None:
    """What lies in the rings two to four squares from a zero, into which it may spread."""
    row, col = zero // stride, zero % stride
    for near_row in range(max(row - 4, 1), min(row + 5, len(board) // stride - 1)):
        for near_col in range(max(col - 4, 1), min(col + 5, stride - 1)):
            at = near_row * stride + near_col
            ring = max(abs(near_row - row), abs(near_col - col))
            if ring < 2 or board[at] != COVERED:
                continue
            first, chance, none = 3 * (ring - 2), float(chances[at]), 1.0
            features[first] += np.float64(1 / (8 * ring))
            features[first + 1] += np.float64(chance / ring / 2)
            features[first + 2] += np.float64(chance / ring if chance > 0.3 else 0.0)
            if ring < 4:
                for step in steps_around(stride):
                    none *= 1 - chances[at + step]
                features[7 + ring] += np.float64(none * (1 - chance) / 2)


@kernel
def _add_traits(
    board: Array, stride: int, chances: Array, at: int, worth: float, traits: Array
) -> None:
    """What a hit on this square would clear, and what a miss would prove."""
    none = every = 1.0
    spread = given_away = 0.0
    covered = numbers = cleared = untouched = 0
    for step in steps_around(stride):
        near, mark = at + step, int(board[at + step])
        if mark in (COVERED, MINE):
            none *= 1 - float(chances[near])
        if mark == COVERED:
            chance, touched = float(chances[near]), False
            every, spread, covered = every * chance, spread + chance * (1 - chance), covered + 1
            for other in steps_around(stride):
                touched = touched or board[near + other] < COVERED
            untouched += int(not touched)
        elif mark < COVERED and board[at] == COVERED:
            others = count_around(board, stride, near, as_int(COVERED)) - 1
            numbers += 1
            if mark == others:
                given_away = max(given_away, float(mark))
            if mark == 1:
                cleared = max(cleared, others)
    risk = float(chances[at])
    traits[0] += 2 * risk
    traits[1] += 2 * max(worth, -1.5)
    traits[2] += 4 * none * (1 - risk)
    traits[3] += 2 * every * covered * (1 - risk)
    traits[4] += spread
    traits[5] += covered / 6
    traits[6] += untouched / 4
    traits[7] += numbers / 3
    traits[8] += given_away * (1 - risk)
    traits[9] += cleared * risk / 2
    traits[10] += int(board[at] == SAFE)


@kernel
def fill_square_features(
    board: Array, stride: int, chances: Array, worths: Array, features: Array
) -> None:
    """The mean traits of the squares that a cautious player opens first and next, and of the best.

    `worths` is the quick value of each square that can be opened, and −inf elsewhere.
    """
    # Whole arrays at a time, which matters in plain Python.
    clear, zeros, edge = 1 - chances, 1 - chances, stride + 1
    end = len(board) - edge
    for step in steps_around(stride):
        zeros[edge:end] = zeros[edge:end] * clear[edge + step : end + step]
    appeals, first, second = np.full(len(board), -np.inf), -np.inf, -np.inf
    for at in range(edge, end):
        chance = float(chances[at])
        if chance > second and worths[at] > -np.inf:
            appeal = appeals[at] = chance - CAUTION * float(zeros[at])
            if appeal > first + 1e-9:
                first, second = appeal, first
            elif second < appeal < first - 1e-9:
                second = appeal
    best = worths.max()
    for group in range(_GROUPS):
        ranks, top = (worths, best) if group == 2 else (appeals, second if group else first)
        traits, squares, low, high = np.zeros(_TRAITS), 0, top - 1e-9, top + 1e-9
        for at in range(end if top > -np.inf else 0):
            if low <= ranks[at] <= high:
                _add_traits(board, stride, chances, at, float(worths[at]), traits)
                squares += 1
                if squares == _SQUARES_IN_GROUP:
                    break
        for trait in range(_TRAITS - 1):
            features[group * _TRAITS + trait] = traits[trait] / max(squares, 1)
        features[(group + 1) * _TRAITS - 1] = math.log1p(squares) / 2
