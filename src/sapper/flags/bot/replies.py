"""For training: the position that a miss leaves to `careful`, and what `careful` makes of it."""

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.flags.bot.baselines import best_square
from sapper.flags.bot.features import Scoreline, fill_features
from sapper.flags.bot.match_features import CAUTION
from sapper.flags.bot.search import SearchRoot, after_square
from sapper.flags.bot.simulation import bomb_yields, uncover
from sapper.solver.board import MINE, NOWHERE, mark_proved, propagate
from sapper.solver.count import count, count_with_chances
from sapper.solver.graph import COUNTED
from sapper.solver.sample import draw_layout


@kernel
def reply_sample(root: SearchRoot, at: int, bomb_from: int, features: Array) -> float:
    """The features after a drawn miss on `at`, and the chance of the square opened in reply.

    It is −1 if the draw is a hit or ends the game, or if the reply is a bomb.
    """
    board, stride, score = root.board.copy(), root.stride, root.score
    mined = draw_layout(count(board, stride, root.mines), board)
    if mined[at]:
        return -1.0
    uncover(board, stride, mined, np.full(1, at))
    propagate(board, stride, stride, len(board))
    status, _, log_layouts, chances, _ = count_with_chances(board, stride, root.mines)
    if status != COUNTED:
        return -1.0
    mark_proved(board, stride, chances)
    need = score.their_need
    for square in range(len(board)):
        need -= int(board[square] == MINE) - int(root.board[square] == MINE)
    may_bomb = score.their_bomb and need > score.need
    if need <= 0 or (
        may_bomb and bomb_yields(board, stride, chances).max() >= min(need, bomb_from) - 1e-9
    ):
        return -1.0
    theirs = Scoreline(need, score.need, score.their_bomb, score.bomb, -score.searcher)
    fill_features(board, stride, chances, theirs, as_int(NOWHERE), features)
    after = SearchRoot(root.weights, board, stride, root.mines, chances, log_layouts, theirs)
    return after_square(after, best_square(after, np.float64(CAUTION)))
