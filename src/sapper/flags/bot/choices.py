"""From the rows that a player sees to a move, by the network or by a baseline."""

from collections.abc import Sequence
from random import Random

import numpy as np

from sapper.core.grid import tally
from sapper.core.jit import Array
from sapper.flags.bot import baselines, search
from sapper.flags.bot.features import Scoreline
from sapper.flags.bot.search import SearchRoot
from sapper.flags.bot.simulation import bomb_yields, count_within_budget
from sapper.flags.position import BOMB_SIDE, COVERED, MOVERS, OPPONENTS, Move, goal
from sapper.solver import analysis
from sapper.solver.board import MINE, mark_proved
from sapper.solver.graph import COUNTED
from sapper.solver.sample import seed_draws

MIN_BOMB_YIELD = 8
_COUNT_BUDGET = 60_000
_MAX_SIDE = 30
"""Up to this size the solver never has to count in logarithms."""
_AS_MINES = str.maketrans({MOVERS: "*", OPPONENTS: "*"})


def analyse(
    rows: Sequence[str], mines: int, bombs: tuple[bool, bool], weights: Array, rng: Random
) -> tuple[SearchRoot, list[Move]]:
    """The position once the proved mines are taken, and the moves that take them."""
    if isinstance(rows, str) or not any(COVERED in line for line in rows):
        raise ValueError("A position is a list of rows, with at least one covered square, H.")
    if unknown := set("".join(rows)) - set(f"012345678{COVERED}{MOVERS}{OPPONENTS}"):
        raise ValueError(f"{min(unknown)!r} is not 0 to 8, H, A or B.")
    if max(len(rows), len(rows[0])) > _MAX_SIDE:
        raise ValueError(f"A side can have at most {_MAX_SIDE} squares.")
    if not isinstance(mines, int) or not 0 < mines <= _MAX_SIDE**2:
        raise ValueError(f"This position cannot hold {mines!r} mines.")
    marks = [line.translate(_AS_MINES) for line in rows]
    board, stride = analysis.read(marks)
    seed_draws(rng.getrandbits(32))
    status, log_layouts, chances = count_within_budget(board, stride, mines, _COUNT_BUDGET)
    if status != COUNTED:
        analysis.chances(marks, mines)  # It raises, and says why.
    mark_proved(board, stride, chances)
    known = (square_at(at, stride) for at in np.flatnonzero(board == MINE).tolist())
    proved = [move for move in known if rows[move.row][move.col] == COVERED]
    need, their_need = (max(goal(mines) - tally(rows, side), 1) for side in (MOVERS, OPPONENTS))
    score = Scoreline(need, their_need, *bombs)
    return SearchRoot(weights, board, stride, mines, chances, log_layouts, score), proved


def square_at(at: int, stride: int) -> Move:
    return Move(int(at) // stride - 1, int(at) % stride - 1)


def by_heuristic(root: SearchRoot, caution: float) -> Move:
    if _may_bomb(root):
        yields = bomb_yields(root.board, root.stride, root.chances)
        if yields.max() >= min(root.score.need, MIN_BOMB_YIELD) - 1e-9:
            return _bomb_at(root, int(yields.argmax()))
    return square_at(baselines.best_square(root, caution), root.stride)


def by_search(root: SearchRoot, squares: int, draws: int) -> list[tuple[float, Move]]:
    """Moves with their chances of winning, best first."""
    rated = [
        (search.after_square(root, at), square_at(at, root.stride))
        for at in search.shortlist(root, squares).tolist()
    ]
    if _may_bomb(root):
        corner, chance = search.best_bomb(root, max(chance for chance, _ in rated), draws)
        if corner:
            rated.append((chance, _bomb_at(root, corner)))
    return sorted(rated, key=lambda choice: -choice[0])


def _may_bomb(root: SearchRoot) -> bool:
    return root.score.bomb and root.score.need > root.score.their_need


def _bomb_at(root: SearchRoot, corner: int) -> Move:
    first, height = square_at(corner, root.stride), len(root.board) // root.stride - 2
    row, col = first.row + BOMB_SIDE // 2, first.col + BOMB_SIDE // 2
    return Move(min(row, height - 1), min(col, root.stride - 3), bomb=True)
