"""Learns the value network by self-play: `python -m sapper.flags.bot.training FILE.npy`."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

import numpy as np

from sapper.core.jit import Array
from sapper.flags import duel
from sapper.flags.bot import choices, network, search
from sapper.flags.bot.features import FEATURES, describe
from sapper.flags.bot.network import NARROW, OUTPUT, SECOND, WIDE
from sapper.flags.position import Move
from sapper.solver.board import NOWHERE

ROUNDS, GAMES_IN_ROUND = 120, 25
_ROUNDS_KEPT, _STEPS, _BATCH = 40, 300, 256
_SQUARES, _DRAWS, _EXPLORATION, _DECAY = 12, 30, 0.12, 0.7


@dataclass
class _Lesson:
    """Plays both sides of a game, and notes what each search made of its position."""

    weights: Array
    chance: Random
    steps: list[tuple[int, Array, float, bool]] = field(default_factory=list)
    """The seat, the features, the best move's chance, and whether that move was played."""
    zeros: list[tuple[Array, float]] = field(default_factory=list)

    def choose(self, seat: int, rows: Sequence[str], mines: int, *bombs: bool) -> Move:
        scene, proved = choices.survey(rows, mines, (bombs[0], bombs[1]), self.weights, self.chance)
        if proved:
            return proved[0]
        features, zero = np.empty((2, FEATURES), np.float32)
        describe(scene.board, scene.stride, scene.chances, scene.race, NOWHERE, features)
        rated = choices.by_search(scene, _SQUARES, _DRAWS)
        other = self.chance.choice(rated)[1]
        at = (other.row + 1) * scene.stride + other.col + 1
        if not other.bomb and (target := search.try_zero(scene, at, zero)) >= 0:
            self.zeros.append((zero, target))
        move = rated[0][1]
        if self.chance.random() < _EXPLORATION:
            move = self.chance.choice([other, choices.by_rule(scene, 0.0)])
        self.steps.append((seat, features, rated[0][0], move == rated[0][1]))
        return move

    def samples(self) -> list[tuple[Array, float]]:
        """Each search's result, plus a share of how far the next one corrected the network."""
        samples, surprise = list(self.zeros), 0.0
        for seat, features, best, followed in reversed(self.steps):
            target = best + _DECAY * followed * surprise * (1 - 2 * seat)
            surprise = (target - network.evaluate(self.weights, features)) * (1 - 2 * seat)
            samples.append((features, min(max(target, 0.0), 1.0)))
        return samples


def train(rounds: int, seed: int) -> Iterator[tuple[Array, float]]:
    """The weights after each round, and their error."""
    chance, generator = Random(seed), np.random.default_rng(seed)
    weights = generator.normal(0, 0.15, network.LENGTH).astype(np.float32)
    weights[OUTPUT:] *= 0.1
    momentum, variance = np.zeros_like(weights), np.full_like(weights, 1e-4)
    kept: deque[tuple[Array, Array]] = deque()
    for number in range(rounds):
        fresh = [sample for _ in range(GAMES_IN_ROUND) for sample in _play(weights, chance)]
        kept.append((np.array([row for row, _ in fresh]), np.array([aim for _, aim in fresh], "f")))
        # Early targets soon go stale.
        if len(kept) > min(_ROUNDS_KEPT, 2 + number // 3):
            kept.popleft()
        features, targets = map(np.concatenate, zip(*kept, strict=True))
        error = _slope(weights, *kept[-1])[1]
        for batch in generator.integers(len(targets), size=(_STEPS, _BATCH)):
            slope = _slope(weights, features[batch], targets[batch])[0]
            momentum += 0.1 * (slope - momentum)
            variance += 0.002 * (slope * slope + 1e-12 - variance)
            weights -= (1e-4 + 3e-3 * (1 - number / rounds)) * momentum / np.sqrt(variance)
        yield weights, error


def _play(weights: Array, chance: Random) -> list[tuple[Array, float]]:
    lesson = _Lesson(weights, chance)
    duel.play([partial(lesson.choose, seat) for seat in range(2)], chance.randbytes(32))
    return lesson.samples()


def _slope(weights: Array, features: Array, targets: Array) -> tuple[Array, float]:
    """The gradient of the cross entropy, and the root mean square error."""
    first, second = weights[:SECOND].reshape(-1, WIDE), weights[SECOND:OUTPUT].reshape(-1, NARROW)
    last = weights[OUTPUT:].reshape(-1, 1)
    signals = [features]
    for layer in (first, second):
        signals.append(np.maximum(signals[-1] @ layer[:-1] + layer[-1], 0))
    odds = 2 * features[:, 0] + (signals[-1] @ last[:-1] + last[-1])[:, 0] * features[:, 1]
    errors = 1 / (1 + np.exp(-odds.clip(-20, 20))) - targets
    blame, slopes = (errors * features[:, 1] / len(errors))[:, None], []
    for layer, signal in zip((last, second, first), reversed(signals), strict=True):
        slopes.append(np.vstack([signal.T @ blame, blame.sum(0)]).ravel())
        blame = blame @ layer[:-1].T * (signal > 0)
    return np.concatenate(slopes[::-1]), float(np.sqrt(np.mean(errors**2)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Name the file for the weights, such as: weights.npy")
    for done, (learned, gap) in enumerate(train(ROUNDS, seed=1), 1):
        np.save(sys.argv[1], learned)
        print(f"{done * GAMES_IN_ROUND} games, error {gap:.4f}", flush=True)
