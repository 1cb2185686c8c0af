"""From the rows that a player sees to a move, by the network or by a baseline."""

from collections.abc import Sequence
from random import Random

import numpy as np

from sapper.core.grid import tally
from sapper.core.jit import Array
from sapper.flags.bot import baselines, search
from sapper.flags.bot.features import Race
from sapper.flags.bot.field import bomb_yields, weigh_within
from sapper.flags.bot.search import Scene
from sapper.flags.position import BOMB_SIDE, COVERED, MOVERS, OPPONENTS, Move, goal
from sapper.solver import analysis
from sapper.solver.board import MINE, mark_proved
from sapper.solver.graph import COUNTED
from sapper.solver.sample import seed_draws

WORTH_A_BOMB = 8
_COUNT_BUDGET = 60_000
_MAX_SIDE = 30
"""No frontier is then so long that it is counted in logarithms."""
_AS_MINES = str.maketrans({MOVERS: "*", OPPONENTS: "*"})


def survey(
    rows: Sequence[str], mines: int, bombs: tuple[bool, bool], weights: Array, chance: Random
) -> tuple[Scene, list[Move]]:
    """The scene once the proved mines are taken, and the moves that take them."""
    if isinstance(rows, str) or not any(COVERED in line for line in rows):
        raise ValueError("A position is a list of rows, with at least one covered square, H.")
    if strange := set("".join(rows)) - set(f"012345678{COVERED}{MOVERS}{OPPONENTS}"):
        raise ValueError(f"{min(strange)!r} is not 0 to 8, H, A or B.")
    if max(len(rows), len(rows[0])) > _MAX_SIDE:
        raise ValueError(f"A side can have at most {_MAX_SIDE} squares.")
    if not isinstance(mines, int) or not 0 < mines <= _MAX_SIDE**2:
        raise ValueError(f"This position cannot hold {mines!r} mines.")
    marks = [line.translate(_AS_MINES) for line in rows]
    board, stride = analysis.read(marks)
    seed_draws(chance.getrandbits(32))
    status, log_layouts, chances = weigh_within(board, stride, mines, _COUNT_BUDGET)
    if status != COUNTED:
        analysis.chances(marks, mines)  # It raises, and says why.
    mark_proved(board, stride, chances)
    known = (square_at(at, stride) for at in np.flatnonzero(board == MINE).tolist())
    proved = [move for move in known if rows[move.row][move.col] == COVERED]
    need, their_need = (max(goal(mines) - tally(rows, side), 1) for side in (MOVERS, OPPONENTS))
    race = Race(need, their_need, *bombs)
    return Scene(weights, board, stride, mines, chances, log_layouts, race), proved


def square_at(at: int, stride: int) -> Move:
    return Move(int(at) // stride - 1, int(at) % stride - 1)


def by_rule(scene: Scene, caution: float) -> Move:
    if _may_bomb(scene):
        yields = bomb_yields(scene.board, scene.stride, scene.chances)
        if yields.max() >= min(scene.race.need, WORTH_A_BOMB) - 1e-9:
            return _bomb_at(scene, int(yields.argmax()))
    return square_at(baselines.likeliest(scene, caution), scene.stride)


def by_search(scene: Scene, squares: int, draws: int) -> list[tuple[float, Move]]:
    """Moves with their chances of winning, best first."""
    rated = [
        (search.after_square(scene, at), square_at(at, scene.stride))
        for at in search.shortlist(scene, squares).tolist()
    ]
    if _may_bomb(scene):
        corner, chance = search.best_bomb(scene, max(chance for chance, _ in rated), draws)
        if corner:
            rated.append((chance, _bomb_at(scene, corner)))
    return sorted(rated, key=lambda choice: -choice[0])


def _may_bomb(scene: Scene) -> bool:
    return scene.race.bomb and scene.race.need > scene.race.their_need


def _bomb_at(scene: Scene, corner: int) -> Move:
    first, height = square_at(corner, scene.stride), len(scene.board) // scene.stride - 2
    row, col = first.row + BOMB_SIDE // 2, first.col + BOMB_SIDE // 2
    return Move(min(row, height - 1), min(col, scene.stride - 3), bomb=True)
