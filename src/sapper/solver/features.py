"""Describes the positions that a guess can lead to, as the inputs of the value network."""

import math

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, NOWHERE, SAFE, WALL, count_around, propagate, steps_around
from sapper.solver.count import count_with_chances
from sapper.solver.fifty_fifty import BLOCK, corners_of, witnesses_of
from sapper.solver.graph import COUNTED
from sapper.solver.lookahead import is_dead

# A square is *unknown* if its chance is neither 0 nor 1, and *live* if it is not dead. Its *zero
# chance* is that of no mine on its unknown neighbours, taken as independent. A safe square's
# *sharpness* falls with its interior neighbours, among which its number cannot tell.
_LOG_LAYOUTS, _CLUES, _PAIR_CLUES, _CLUE_SLACK = range(4)
_INTERIOR, _INTERIOR_CHANCE, _INTERIOR_EDGE, _INTERIOR_CORNERS = range(4, 8)
_FRONTIER, _FRONTIER_SPREAD, _FRONTIER_EDGE, _EVEN, _LOW_RISK = range(8, 13)
_ENCLOSED, _ENCLOSED_SPREAD, _ENCLOSED_EVEN, _DEAD_SPREAD = range(13, 17)
_DEAD_SAFE, _LIVE_SAFE, _SAFE_BY_INTERIOR, SAFE_ZEROS, _SAFE_BEST_ZERO = range(17, 22)
_SAFE_ON_FRONTIER, SAFE_SHARPNESS, _SAFE_BEST_SHARPNESS, _SAFE_REACH, ANY_SAFE = range(22, 27)
_RISK, _SECOND_RISK, _BEST_ZERO, _BEST_PROSPECT = range(27, 31)
FIFTY_FIFTIES = 31
"""Six columns: pairs that lack no, one, or more mines to be a 50/50, and then blocks likewise."""
FEATURES = FIFTY_FIFTIES + 6
_ROUNDING = 1e-9


@kernel
def outcomes(
    board: Array, stride: int, mines: int, log_layouts: float, at: int
) -> tuple[Array, Array]:
    """For each number that a square can show, its chance and the features of the position."""
    shares, features = np.zeros(9), np.zeros((9, FEATURES))
    for shown in range(count_around(board, stride, at, COVERED) + 1):
        trial = board.copy()
        trial[at] = shown
        if propagate(trial, stride, at, at) == NOWHERE:
            status, _, log_fitting, chances, _ = count_with_chances(trial, stride, mines)
            if status == COUNTED:
                shares[shown] = math.exp(log_fitting - log_layouts)
                features[shown, _LOG_LAYOUTS] = max(log_fitting, 0.0)
                _describe(trial, stride, chances, features[shown])
    return shares, features


@kernel
def _describe(board: Array, stride: int, chances: Array, row: Array) -> None:
    clues_by = np.zeros(len(board), np.int8)
    for at in range(len(board)):
        if board[at] < COVERED:
            unknown = 0
            for step in steps_around(stride):
                clues_by[at + step] += 1
                unknown += int(0 < chances[at + step] < 1)
            row[_CLUES] += int(unknown > 0)
            row[_PAIR_CLUES] += int(unknown == 2)
            row[_CLUE_SLACK] += max(unknown - 3, 0)
    row[_RISK] = row[_SECOND_RISK] = 0.5
    for at in range(len(board)):
        chance = chances[at]
        if (board[at] != COVERED and board[at] != SAFE) or chance == 1:
            continue
        walls = int(board[at - 1] == WALL or board[at + 1] == WALL)
        walls += int(board[at - stride] == WALL or board[at + stride] == WALL)
        if chance > 0 and clues_by[at] == 0:
            row[_INTERIOR] += 1
            row[_INTERIOR_CHANCE] = chance
            row[_INTERIOR_EDGE] += int(walls > 0)
            row[_INTERIOR_CORNERS] += int(walls == 2)
            if walls == 0:  # Most squares are such, and are poor guesses.
                continue
        zero, full, spread, interior, frontier = 1.0, 1.0, 0.0, 0, 0
        for step in steps_around(stride):
            near = chances[at + step]
            if 0 < near < 1:
                zero, full, spread = zero * (1 - near), full * near, spread + near * (1 - near)
                interior += int(clues_by[at + step] == 0)
                frontier += int(clues_by[at + step] > 0)
        live = interior > 0 or not is_dead(board, stride, chances, at)
        if chance == 0 and not live:
            row[_DEAD_SAFE] += 1
        elif chance == 0:
            sharpness = 1 / (1.0 + interior) ** 2
            row[ANY_SAFE] = 1
            row[_LIVE_SAFE] += 1
            row[_SAFE_BY_INTERIOR] += int(interior > 0)
            row[SAFE_ZEROS] += zero + full
            row[_SAFE_BEST_ZERO] = max(row[_SAFE_BEST_ZERO], zero + full)
            row[_SAFE_ON_FRONTIER] += frontier
            row[SAFE_SHARPNESS] += sharpness
            row[_SAFE_BEST_SHARPNESS] = max(row[_SAFE_BEST_SHARPNESS], sharpness)
            row[_SAFE_REACH] += zero * interior
        elif live:
            row[_SECOND_RISK] = min(row[_SECOND_RISK], max(row[_RISK], chance))
            row[_RISK] = min(row[_RISK], chance)
            row[_BEST_ZERO] = max(row[_BEST_ZERO], (1 - chance) * zero)
            row[_BEST_PROSPECT] = max(row[_BEST_PROSPECT], (1 - chance) * (1 - 0.1 * spread))
        if chance > 0 and clues_by[at] > 0:
            even, variance = int(abs(chance - 0.5) < _ROUNDING), chance * (1 - chance)
            row[_FRONTIER] += 1
            row[_FRONTIER_SPREAD] += variance
            row[_FRONTIER_EDGE] += int(interior + frontier <= 3)
            row[_EVEN] += even
            row[_LOW_RISK] += max(1 - 6 * chance, 0.0)
            row[_DEAD_SPREAD] += 0.0 if live else variance
            if interior == 0:
                row[_ENCLOSED] += 1
                row[_ENCLOSED_SPREAD] += variance
                row[_ENCLOSED_EVEN] += even
        if chance > 0:
            _add_fifty_fifties(board, stride, chances, at, clues_by[at] > 0, row)


@kernel
def _add_fifty_fifties(
    board: Array, stride: int, chances: Array, at: int, on_frontier: bool, row: Array
) -> None:
    """Estimates the chance that each shape from this square is a 50/50, without a count."""
    for shape in range(3):
        least = 0.5
        for square in corners_of(shape, at, stride):
            least = min(least, chances[square], 1 - chances[square])
        if least == 0:
            continue
        share, missing = 2 * least * (1.0 if on_frontier else 1 - least), 0
        if shape == BLOCK:
            share *= share
        for witness in witnesses_of(shape, at, stride):
            if board[witness] != WALL:
                share *= chances[witness]
                missing += int(chances[witness] < 1)
        row[FIFTY_FIFTIES + 3 * int(shape == BLOCK) + min(missing, 2)] += share
