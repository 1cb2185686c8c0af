"""Plays out rival guesses: python -m tools.guesses.rollouts FOLDER FIRST_SEED END_SEED

Each seed gives one file, with a row for each guess. Rivals share a layout, and play goes on by
the two-click score. The luck of every guess, as the network judges it, is taken from the result.
That luck has a mean of zero, so it lowers the noise and adds no bias.
"""

import sys
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, compiling
from sapper.solver.board import COVERED, steps_around
from sapper.solver.correction import is_untouched_corner, terms
from sapper.solver.features import outcomes
from sapper.solver.guess import Shortlist, shortlist
from sapper.solver.value import network, win_chances
from tools.guesses.games import (
    CORNER,
    MINES,
    STRIDE,
    WIDE_MARGIN,
    click,
    deal,
    exact_chance,
    is_early,
    shown,
)

GAMES, EXACT_LAYOUTS, MOST_TRIED = 1000, 300, 4


def noise_class(board: Array, at: int, safety: float, log_layouts: float) -> tuple[int, ...]:
    """What a rollout's noise depends on: an interior square, the game's stage, and the risk."""
    interior = all(board[at + step] >= COVERED for step in steps_around(STRIDE))
    stage = np.digitize(np.log1p(log_layouts), [3.5, 5.3])
    return int(interior), int(stage), int(np.digitize(1 - safety, [0.07, 0.15]))


class Rollouts:
    def __init__(self) -> None:
        self.rows: list[tuple[object, ...]] = []
        self._early: dict[bytes, Shortlist] = {}
        self._results: dict[bytes, float] = {}
        self._mined: Array = np.empty(0)

    def play(self, board: Array, mined: Array) -> None:
        self._results.clear()
        self._mined = mined
        self._after_click(board, CORNER, branches=True)

    def _after_click(self, board: Array, at: int, branches: bool) -> float:
        board = board.copy()
        if (ending := click(board, self._mined, at)) is not None:
            return ending
        if (key := board.tobytes()) not in self._results:
            ending = exact_chance(board, EXACT_LAYOUTS)
            self._results[key] = self._guess(board, branches) if ending is None else ending
        return self._results[key]

    def _guess(self, board: Array, branches: bool) -> float:
        if is_early(board):
            if (key := board.tobytes()) not in self._early:
                self._early[key] = shortlist(board, STRIDE, MINES, WIDE_MARGIN)
            listed = self._early[key]
        else:
            listed = shortlist(board, STRIDE, MINES, WIDE_MARGIN * branches, EXACT_LAYOUTS)
        tried: list[tuple[object, ...]] = []
        results: dict[float, float] = {}
        for at, score in zip(listed.squares.tolist(), listed.scores, strict=True):
            shares, features = outcomes(board, STRIDE, MINES, listed.log_layouts, at)
            values = win_chances(network(), features)
            result = chance = round(float(shares @ values), 7)
            if chance in results:  # A mirror image of a square already tried.
                continue
            if not self._mined[at]:
                onward = self._after_click(board, at, branches and not tried)
                result += onward - values[shown(board, self._mined, at)]
            results[chance] = result
            if not branches or len(listed.squares) == 1:
                break
            described = terms(score, is_untouched_corner(board, STRIDE, at), shares, features)
            kind = noise_class(board, at, shares.sum(), listed.log_layouts)
            tried.append((len(tried), described, chance, kind, result))
            if len(tried) == MOST_TRIED:
                break
        if len(tried) > 1:
            self.rows += tried
        return next(iter(results.values()))


def record(seed: int, games: int = GAMES) -> dict[str, Array]:
    rng, rollouts = np.random.default_rng(seed), Rollouts()
    for _ in range(games):
        rollouts.play(*deal(rng))
    names = "rank", "terms", "chance", "kind", "result"
    return dict(zip(names, map(np.array, zip(*rollouts.rows, strict=True)), strict=True))


if __name__ == "__main__":
    with compiling():
        for number in range(int(sys.argv[2]), int(sys.argv[3])):
            np.savez(Path(sys.argv[1]) / f"{number}.npz", allow_pickle=False, **record(number))
