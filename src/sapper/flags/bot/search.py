"""Expectimax: the network's chance after a square or a bomb, averaged over what it may show."""

import math
from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.flags.bot.features import FEATURES, Scoreline, fill_features, quick_value
from sapper.flags.bot.network import evaluate
from sapper.flags.bot.simulation import area_at, bomb_yields, uncover
from sapper.solver.board import (
    COVERED,
    MINE,
    NOWHERE,
    SAFE,
    count_around,
    lay_mine,
    mark_proved,
    propagate,
    steps_around,
)
from sapper.solver.count import Count, count, count_with_chances
from sapper.solver.graph import COUNTED
from sapper.solver.sample import draw_layout

_UNLIKELY = 0.004
"""Numbers whose chances add up to less than this are not tried."""
_AREAS, _DRAWS_AT_A_TIME = 3, 10


class SearchRoot(NamedTuple):
    """A settled board on which every proved mine has been taken."""

    weights: Array
    board: Array
    stride: int
    mines: int
    chances: Array
    log_layouts: float
    score: Scoreline


@kernel
def evaluate_board(
    root: SearchRoot, board: Array, score: Scoreline, found: int, zero: int, features: Array
) -> tuple[float, float]:
    """How likely a changed board is, and the chance of the side that moves on it, as in `score`.

    That side takes all the mines proved since `root`, except the `found` that are counted already.
    """
    stride = root.stride
    if propagate(board, stride, stride, len(board)) != NOWHERE:
        return 0.0, 0.5
    status, _, log_layouts, chances, _ = count_with_chances(board, stride, root.mines)
    if status != COUNTED:
        return 0.0, 0.5
    mark_proved(board, stride, chances)
    need = score.need + found
    for at in range(len(board)):
        need -= int(board[at] == MINE) - int(root.board[at] == MINE)
    likelihood = math.exp(min(log_layouts - root.log_layouts, 0.0))
    if need <= 0:
        return likelihood, 1.0
    score = Scoreline(need, score.their_need, score.bomb, score.their_bomb, score.searcher)
    fill_features(board, stride, chances, score, zero, features)
    return likelihood, evaluate(root.weights, features)


@kernel
def swap_sides(score: Scoreline) -> Scoreline:
    return Scoreline(score.their_need, score.need, score.their_bomb, score.bomb, -score.searcher)


@kernel
def after_square(root: SearchRoot, at: int) -> float:
    stride, features = root.stride, np.empty(FEATURES, np.float32)
    seen, total, nothing = root.chances[at], 0.0, as_int(0)
    if seen > 0:
        board = root.board.copy()
        lay_mine(board, stride, at)
        total = seen * evaluate_board(root, board, root.score, nothing, nothing, features)[1]
    no_mine_near = count_around(root.board, stride, at, as_int(MINE)) == 0
    for number in range(count_around(root.board, stride, at, as_int(COVERED)) + 1):
        if seen < 1 - _UNLIKELY:
            board = root.board.copy()
            board[at], zero = number, at if no_mine_near and number == 0 else NOWHERE
            likelihood, theirs = evaluate_board(
                root, board, swap_sides(root.score), nothing, zero, features
            )
            seen, total = seen + likelihood, total + likelihood * (1 - theirs)
    return float(total / seen) if seen > 0 else 0.0


@kernel
def shortlist(root: SearchRoot, most: int) -> Array:
    """The most promising squares, with only a few of any that look alike."""
    board, stride = root.board, root.stride
    worth, chosen, taken = np.full(len(board), -np.inf), np.empty(most, np.int64), 0
    for at in range(len(board)):
        if board[at] == COVERED or board[at] == SAFE:
            worth[at] = quick_value(board, stride, root.chances, at)[0] + 1e-7 * np.random.random()
    while taken < most and worth.max() > -np.inf:
        # Every third is simply the likeliest mine, which `quick_value` may underrate.
        best = np.argmax(worth + root.chances * (8.0 if taken % 3 == 2 else 0.0))
        chosen[taken], taken, level = best, taken + 1, worth[best]
        worth[best] = -np.inf
        for at in range(len(board)):
            if abs(worth[at] - level) < 1e-6 and root.chances[at] == root.chances[best]:
                worth[at] -= 0.2
    return chosen[:taken]


@kernel
def _after_bomb(root: SearchRoot, counted: Count, area: Array, features: Array) -> float:
    board, score = root.board.copy(), root.score
    found = uncover(board, root.stride, draw_layout(counted, root.board), area)
    if found >= score.need:
        return 1.0
    theirs = Scoreline(
        score.their_need, score.need - found, score.their_bomb, False, -score.searcher
    )
    return 1 - evaluate_board(root, board, theirs, found, as_int(NOWHERE), features)[1]


@kernel
def after_bomb(root: SearchRoot, corner: int, draws: int) -> float:
    """For training: the mean chance after the bomb whose top left is `corner`."""
    counted, features = count(root.board, root.stride, root.mines), np.empty(FEATURES, np.float32)
    area, total = area_at(corner, root.stride, len(root.board)), 0.0
    for _ in range(draws):
        total += _after_bomb(root, counted, area, features)
    return total / draws


@kernel
def best_bomb(root: SearchRoot, to_beat: float, max_draws: int) -> tuple[int, float]:
    """The best area's top left and its chance, by layouts drawn while it may top `to_beat`."""
    stride, features = root.stride, np.empty(FEATURES, np.float32)
    counted = count(root.board, stride, root.mines)
    yields, best, best_chance = bomb_yields(root.board, stride, root.chances), 0, 0.0
    for _ in range(_AREAS):
        corner = int(np.argmax(yields))
        if yields[corner] < 0.01:
            break
        area, total, sum_sq, draws = area_at(corner, stride, len(root.board)), 0.0, 0.0, 0
        mean = error = 1.0
        while draws < max_draws and mean + 1.5 * error > max(to_beat, best_chance):
            for _ in range(_DRAWS_AT_A_TIME):
                chance = _after_bomb(root, counted, area, features)
                total, sum_sq, draws = total + chance, sum_sq + chance * chance, draws + 1
            mean = total / draws
            error = math.sqrt(max(sum_sq / draws - mean * mean, 0.0) / draws) + 0.1 / draws
        # A bomb that is kept can be tried again next turn, so the sampling error is subtracted.
        if draws >= max_draws and mean - error > best_chance:
            best, best_chance = corner, mean - error
        yields[corner] = -1
        for step in steps_around(stride):
            yields[corner + step] -= 0.4
    return best, best_chance


@kernel
def zero_sample(root: SearchRoot, at: int, features: Array) -> float:
    """For training: the features of a zero before it spreads, and its sampled value, or −1."""
    board, stride, theirs = root.board.copy(), root.stride, swap_sides(root.score)
    board[at], nothing = 0, as_int(0)
    if count_around(board, stride, at, as_int(MINE)):
        return -1.0
    likelihood, chance = evaluate_board(root, board, theirs, nothing, at, features)
    if likelihood == 0 or chance == 1:
        return -1.0
    counted, total = count(board, stride, root.mines), 0.0
    for _ in range(4):
        spread = root.board.copy()
        uncover(spread, stride, draw_layout(counted, board), np.full(1, at))
        total += evaluate_board(root, spread, theirs, nothing, nothing, features.copy())[1]
    return total / 4
