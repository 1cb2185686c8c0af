"""Learns the expert's network: `python -m sapper.flags.bot.match_training FILE.npy`.

It starts from the self-play network, and plays against `careful`.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random

import numpy as np

from sapper.core.grid import Grid
from sapper.core.jit import Array, compiling
from sapper.flags.bot import choices, network, search, training
from sapper.flags.bot.features import FEATURES, fill_features, searchers_share
from sapper.flags.bot.match_features import CAUTION
from sapper.flags.bot.replies import reply_sample
from sapper.flags.bot.search import SearchRoot
from sapper.flags.position import SIDE, Move, bomb_area
from sapper.flags.whole_game import Game
from sapper.solver.board import NOWHERE

_STAGES = (range(82), range(82, 86), range(86, 160))
"""The rounds before, during and after the addition of the missing gap in skill."""
_MISSING_GAP = 0.65
"""In log odds, at the start of a game."""
_SQUARES, _DRAWS, _REPLIES, _FIRST_RATE = 10, 30, 3, 1.5e-3


@dataclass
class _Match:
    """One game, with each position that it reached and some that other moves would have."""

    weights: Array
    rng: Random
    steps: list[training.Step] = field(default_factory=list)
    sidelines: list[training.Sample] = field(default_factory=list)

    def play(self, searcher_seat: int) -> None:
        game = Game(seed=self.rng.getrandbits(256))
        while not game.over:
            seat = game.mover
            bombs = (game.bombs[seat], game.bombs[1 - seat])
            root, moves = choices.analyse(game.rows, game.mines, bombs, self.weights, self.rng)
            if not moves:
                searcher = 1 if seat == searcher_seat else -1
                root = root._replace(score=root.score._replace(searcher=searcher))
                chance, move = self._search(root) if searcher > 0 else _careful(root)
                features = np.empty(FEATURES, np.float32)
                fill_features(root.board, root.stride, root.chances, root.score, NOWHERE, features)
                self.steps.append((seat, features, chance, True))
                moves = [move]
            for move in moves:
                if not game.over:
                    game.play(move)

    def _search(self, root: SearchRoot) -> tuple[float, Move]:
        rated = choices.by_search(root, _SQUARES, _DRAWS)
        squares = [_index(root, move.row, move.col) for _, move in rated if not move.bomb]
        zero, *replies = np.empty((1 + _REPLIES, FEATURES), np.float32)
        self._keep(zero, search.zero_sample(root, self.rng.choice(squares), zero))
        for at, reply in zip(self.rng.choices(squares, k=_REPLIES), replies, strict=True):
            self._keep(reply, reply_sample(root, at, choices.MIN_BOMB_YIELD, reply))
        return rated[0]

    def _keep(self, features: Array, target: float) -> None:
        if target >= 0:
            self.sidelines.append((features, target))


def _careful(root: SearchRoot) -> tuple[float, Move]:
    move = choices.by_heuristic(root, CAUTION)
    if move.bomb:
        corner = bomb_area(Grid(SIDE, SIDE), (move.row, move.col))[0]
        return search.after_bomb(root, _index(root, *corner), _DRAWS), move
    return search.after_square(root, _index(root, move.row, move.col)), move


def _index(root: SearchRoot, row: int, col: int) -> int:
    return (row + 1) * root.stride + col + 1


def _play(weights: Array, rng: Random, round_number: int) -> list[training.Sample]:
    match = _Match(weights, rng)
    match.play(rng.randrange(2))
    decay = 0.6 + 0.4 * 0.95**round_number
    return match.sidelines + training.samples_of(match.steps, weights, decay)


def _play_with_gap(weights: Array, rng: Random, round_number: int) -> list[training.Sample]:
    """Raises the searcher's odds, the more so the earlier in the game.

    Each move adds so little to the gap in skill that temporal differences find only half of it.
    """
    samples = []
    for features, chance in _play(weights, rng, round_number):
        raised = chance * math.exp(_MISSING_GAP * searchers_share(features))
        samples.append((features, raised / (raised + 1 - chance)))
    return samples


def train(seed: int) -> Iterator[tuple[Array, float]]:
    """The weights after each round, and their error."""
    weights, rates = network.load().copy(), training.falling_rates(_STAGES[-1].stop, _FIRST_RATE)
    for stage, rounds in enumerate(_STAGES):
        rng, numpy_rng = Random(seed + stage), np.random.default_rng(seed + stage)
        # The gap is added to a copy's chances, so that it is not added again in each round.
        play = partial(_play_with_gap, weights.copy()) if stage == 1 else partial(_play, weights)
        yield from training.fit(
            weights, partial(play, rng), {n: rates[n] for n in rounds}, numpy_rng
        )


if __name__ == "__main__":
    with compiling():
        training.save_rounds(train(seed=1))
