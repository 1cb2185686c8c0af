"""The chance of winning after a square or a bomb: over all that it could show, by the network."""

import math
from typing import NamedTuple

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.flags.bot.features import FEATURES, Race, describe, promise
from sapper.flags.bot.field import area_at, bomb_yields, uncover
from sapper.flags.bot.network import evaluate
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


class Scene(NamedTuple):
    """A settled board on which every proved mine has been taken."""

    weights: Array
    board: Array
    stride: int
    mines: int
    chances: Array
    log_layouts: float
    race: Race


@kernel
def outcome(
    scene: Scene, board: Array, race: Race, found: int, zero: int, features: Array
) -> tuple[float, float]:
    """How likely a changed board is, and the chance of the side that moves on it, as in `race`.

    That side takes all the mines proved since `scene`, except the `found` that are counted already.
    """
    stride = scene.stride
    if propagate(board, stride, stride, len(board)) != NOWHERE:
        return 0.0, 0.5
    status, _, log_layouts, chances, _ = count_with_chances(board, stride, scene.mines)
    if status != COUNTED:
        return 0.0, 0.5
    mark_proved(board, stride, chances)
    need = race.need + found
    for at in range(len(board)):
        need -= int(board[at] == MINE) - int(scene.board[at] == MINE)
    likelihood = math.exp(min(log_layouts - scene.log_layouts, 0.0))
    if need <= 0:
        return likelihood, 1.0
    race = Race(need, race.their_need, race.bomb, race.their_bomb)
    describe(board, stride, chances, race, zero, features)
    return likelihood, evaluate(scene.weights, features)


@kernel
def passed(race: Race) -> Race:
    return Race(race.their_need, race.need, race.their_bomb, race.bomb)


@kernel
def after_square(scene: Scene, at: int) -> float:
    stride, features = scene.stride, np.empty(FEATURES, np.float32)
    seen, total, nothing = scene.chances[at], 0.0, as_int(0)
    if seen > 0:
        board = scene.board.copy()
        lay_mine(board, stride, at)
        total = seen * outcome(scene, board, scene.race, nothing, nothing, features)[1]
    lonely = count_around(scene.board, stride, at, as_int(MINE)) == 0
    for number in range(count_around(scene.board, stride, at, as_int(COVERED)) + 1):
        if seen < 1 - _UNLIKELY:
            board = scene.board.copy()
            board[at], zero = number, at if lonely and number == 0 else NOWHERE
            likelihood, theirs = outcome(scene, board, passed(scene.race), nothing, zero, features)
            seen, total = seen + likelihood, total + likelihood * (1 - theirs)
    return float(total / seen) if seen > 0 else 0.0


@kernel
def shortlist(scene: Scene, most: int) -> Array:
    """The most promising squares, with only a few of any that look alike."""
    board, stride = scene.board, scene.stride
    worth, chosen, taken = np.full(len(board), -np.inf), np.empty(most, np.int64), 0
    for at in range(len(board)):
        if board[at] == COVERED or board[at] == SAFE:
            worth[at] = promise(board, stride, scene.chances, at)[0] + 1e-7 * np.random.random()
    while taken < most and worth.max() > -np.inf:
        # Every third is simply the likeliest mine, which the rough guess may have wronged.
        best = np.argmax(worth + scene.chances * (8.0 if taken % 3 == 2 else 0.0))
        chosen[taken], taken, level = best, taken + 1, worth[best]
        worth[best] = -np.inf
        for at in range(len(board)):
            if abs(worth[at] - level) < 1e-6 and scene.chances[at] == scene.chances[best]:
                worth[at] -= 0.2
    return chosen[:taken]


@kernel
def _after_bomb(scene: Scene, counted: Count, area: Array, features: Array) -> float:
    board, race = scene.board.copy(), scene.race
    found = uncover(board, scene.stride, draw_layout(counted, scene.board), area)
    if found >= race.need:
        return 1.0
    theirs = Race(race.their_need, race.need - found, race.their_bomb, False)
    return 1 - outcome(scene, board, theirs, found, as_int(NOWHERE), features)[1]


@kernel
def best_bomb(scene: Scene, rival: float, most_draws: int) -> tuple[int, float]:
    """The best area's top left and its chance, by layouts drawn while it might beat `rival`."""
    stride, features = scene.stride, np.empty(FEATURES, np.float32)
    counted = count(scene.board, stride, scene.mines)
    yields, best, best_chance = bomb_yields(scene.board, stride, scene.chances), 0, 0.0
    for _ in range(_AREAS):
        corner = int(np.argmax(yields))
        if yields[corner] < 0.01:
            break
        area, total, squares, draws = area_at(corner, stride, len(scene.board)), 0.0, 0.0, 0
        mean = error = 1.0
        while draws < most_draws and mean + 1.5 * error > max(rival, best_chance):
            for _ in range(_DRAWS_AT_A_TIME):
                chance = _after_bomb(scene, counted, area, features)
                total, squares, draws = total + chance, squares + chance * chance, draws + 1
            mean = total / draws
            error = math.sqrt(max(squares / draws - mean * mean, 0.0) / draws) + 0.1 / draws
        # A bomb that is kept can be weighed again next turn, so doubt counts against it.
        if draws >= most_draws and mean - error > best_chance:
            best, best_chance = corner, mean - error
        yields[corner] = -1
        for step in steps_around(stride):
            yields[corner + step] -= 0.4
    return best, best_chance


@kernel
def try_zero(scene: Scene, at: int, features: Array) -> float:
    """For training: describes a zero before it spreads, and values one way in which it could."""
    board, stride, theirs = scene.board.copy(), scene.stride, passed(scene.race)
    board[at], nothing = 0, as_int(0)
    if count_around(board, stride, at, as_int(MINE)):
        return -1.0
    likelihood, chance = outcome(scene, board, theirs, nothing, at, features)
    if likelihood == 0 or chance == 1:
        return -1.0
    counted, total = count(board, stride, scene.mines), 0.0
    for _ in range(4):
        spread = scene.board.copy()
        uncover(spread, stride, draw_layout(counted, board), np.full(1, at))
        total += outcome(scene, spread, theirs, nothing, nothing, features.copy())[1]
    return total / 4
