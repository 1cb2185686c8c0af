"""The network's input, for a position in which the mover has taken every proved mine."""

import math
from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.flags.bot.match_features import (
    RACE_FEATURES,
    SQUARE_FEATURES,
    ZERO_FEATURES,
    fill_race_features,
    fill_spread_features,
    fill_square_features,
)
from sapper.flags.bot.simulation import bomb_yields
from sapper.solver.board import COVERED, MINE, NOWHERE, SAFE, steps_around

_CHANCE_EDGES = np.array([0.12, 0.25, 0.3, 0.36, 0.45, 0.499, 0.501, 0.6, 0.7, 0.85])
_VALUE_EDGES = np.array([-0.4, -0.2, -0.1, -0.01, 0.01, 0.1, 0.2])
# Where each family of features starts.
_SCORE, _BOMBS, _BOARD, _WAITS, _BEST, _ZERO = 0, 5, 14, 18, 23, 30
_CHANCES = _ZERO + 6
_VALUES = _CHANCES + len(_CHANCE_EDGES)
EVEN_FEATURES = _VALUES + len(_VALUE_EDGES)
"""The features from here on are 0 between equal players."""
_SPREAD = EVEN_FEATURES
_SIDES, _SIDE_FEATURES = _SPREAD + ZERO_FEATURES, 3 + RACE_FEATURES + SQUARE_FEATURES
FEATURES = _SIDES + 2 * _SIDE_FEATURES


class Scoreline(NamedTuple):
    """The mines that the mover and the opponent still need, and who has a bomb."""

    need: int
    their_need: int
    bomb: bool
    their_bomb: bool
    searcher: int = 0
    """1 if only the mover searches, −1 if only the opponent does, and 0 between equal players."""


@kernel
def quick_value(board: Array, stride: int, chances: Array, at: int) -> tuple[float, bool]:
    """Estimates the mines that a square wins less those it gives away, without the solver.

    Also whether it is a waiting move: safe, with a number that is known already.
    """
    none = every = 1.0
    total = doubt = given_away = 0.0
    covered = known = 0
    own, risk = int(board[at]), float(chances[at])  # Python's numbers are quicker when plain.
    for step in steps_around(stride):
        near, mark = at + step, int(board[at + step])
        if mark == COVERED:
            chance = float(chances[near])
            none, every = none * (1 - chance), every * chance
            total, covered = total + chance, covered + 1
            if chance > 0.22:
                doubt += chance - 0.22
        elif mark == MINE:
            known += 1
        elif mark < COVERED and own == COVERED:
            others = -1
            for other in steps_around(stride):
                others += int(board[near + other] == COVERED)
            share = mark / max(others, 1)
            # Not `** 3`, which plain Python rounds differently.
            given_away = max(given_away, mark * (share * share * share))
    if own == SAFE and abs(total - math.floor(total + 0.5)) < 1e-9 and known + total > 0.5:
        return 0.0, True
    flood = 0.0 if known else none * (0.6 + 0.35 * covered)
    given_away += flood + every * covered + 0.25 * doubt + 0.06 * min(covered, 3)
    return risk - (1 - risk) * given_away, False


@kernel
def _keep_top_three(features: Array, first: int, value: float) -> None:
    """Keeps the three largest values, in order."""
    if value <= np.float64(features[first + 2]):  # Plain NumPy would compare in float32.
        return
    for place in range(first, first + 3):
        held = np.float64(features[place])
        if value > held:
            features[place], value = value, float(held)


@kernel
def fill_features(
    board: Array, stride: int, chances: Array, score: Scoreline, zero: int, features: Array
) -> None:
    """`zero` is a square that has just shown 0 and has yet to spread, or NOWHERE."""
    for place in range(FEATURES):
        features[place] = -1.0 if _BEST + 3 <= place < _ZERO else 0.0
    covered = safe = waits = 0
    worths, best_bomb = np.full(len(board), -np.inf), 0.0
    for at in range(len(board)):
        if board[at] != COVERED and board[at] != SAFE:
            continue
        worth, waiting = quick_value(board, stride, chances, at)
        worths[at] = worth
        if board[at] == COVERED:
            covered += 1
            _keep_top_three(features, as_int(_BEST), chances[at])
            for edge in range(len(_CHANCE_EDGES)):
                if chances[at] < _CHANCE_EDGES[edge]:
                    break
                features[_CHANCES + edge] += 1
        elif waiting:
            waits += 1
            continue
        else:
            safe += 1
            features[_BEST + 6] = max(features[_BEST + 6], worth)
        _keep_top_three(features, as_int(_BEST + 3), worth)
        for edge in range(len(_VALUE_EDGES)):
            if worth < _VALUE_EDGES[edge]:
                break
            features[_VALUES + edge] += 1
    for place in range(_CHANCES, _VALUES - 1):
        features[place] -= features[place + 1]
    for place in range(_CHANCES, EVEN_FEATURES):
        features[place] = math.log1p(features[place]) / 2

    left, lead = score.need + score.their_need, score.their_need - score.need
    features[_SCORE], features[_SCORE + 1] = lead / math.sqrt(left) / 2, 2 / math.sqrt(left)
    features[_SCORE + 2], features[_SCORE + 3] = 2 / (1 + score.need), 2 / (1 + score.their_need)
    features[_SCORE + 4] = left / 52
    features[_BOARD], features[_BOARD + 1] = covered / 256, min(left / (covered + 1), 1.0) * 2
    features[_BOARD + 2], features[_BOARD + 3] = 4 / (4 + covered), math.log1p(safe) / 2
    features[_WAITS], features[_WAITS + 1] = math.log1p(waits) / 2, waits % 2
    features[_WAITS + 2], features[_WAITS + 3] = int(waits == 0), int(waits == 1)
    features[_WAITS + 4] = (waits % 2 - 0.5) * 8 / (4 + waits)
    if score.bomb or score.their_bomb:
        best_bomb = bomb_yields(board, stride, chances).max()
        _fill_bomb_features(best_bomb, score, features)
    if zero != NOWHERE:
        _fill_zero_features(board, stride, chances, zero, features)
    if score.searcher:
        # Each side has its own inputs, because the same squares mean something else to each.
        side = features[_SIDES + _SIDE_FEATURES * int(score.searcher < 0) :]
        side[0], side[1], side[2] = 1, left / 26, covered / 128
        fill_race_features(score.need, score.their_need, best_bomb, side[3:])
        if zero == NOWHERE:
            fill_square_features(board, stride, chances, worths, side[3 + RACE_FEATURES :])
        else:
            fill_spread_features(board, stride, chances, zero, features[_SPREAD:])


@kernel
def _fill_bomb_features(best: float, score: Scoreline, features: Array) -> None:
    features[_BOMBS] = best / 6
    for side in range(2):
        need, other = (score.their_need, score.need) if side else (score.need, score.their_need)
        if score.their_bomb if side else score.bomb:
            first, wins = _BOMBS + 1 + 4 * side, 1 / (1 + math.exp(min(need - 0.5 - best, 30.0)))
            features[first], features[first + 1] = 1, int(need > other)
            features[first + 2], features[first + 3] = wins, wins * int(need > other)


@kernel
def _fill_zero_features(
    board: Array, stride: int, chances: Array, zero: int, features: Array
) -> None:
    features[_ZERO] = 1
    for step in steps_around(stride):
        if board[zero + step] == SAFE:
            none, every, total, covered = 1.0, 1.0, 0.0, 0
            for onward in steps_around(stride):
                near = zero + step + onward
                none *= 1 - chances[near]
                if board[near] == COVERED:
                    every, total, covered = (
                        every * chances[near],
                        total + chances[near],
                        covered + 1,
                    )
            features[_ZERO + 1] += np.float64(covered) / 24
            features[_ZERO + 2] += total / 5
            features[_ZERO + 3] += none * covered / 10
            features[_ZERO + 4] += every * covered
            features[_ZERO + 5] += np.float64(covered > 0) / 6


def searchers_share(features: Array) -> float:
    """The share of the game that is still to play, negative if the opponent is the searcher."""
    return float(features[_SIDES + 1] - features[_SIDES + _SIDE_FEATURES + 1]) / 2
