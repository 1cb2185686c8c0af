"""Learns the value network by self-play: `python -m sapper.flags.bot.training FILE.npy`."""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

import numpy as np

from sapper.core.jit import Array
from sapper.flags.bot import choices, network, search
from sapper.flags.bot.features import EVEN_FEATURES, FEATURES, fill_features
from sapper.flags.bot.network import HIDDEN_1, HIDDEN_2, LAYER_2, OUTPUT
from sapper.flags.position import Move
from sapper.flags.whole_game import Game
from sapper.solver.board import NOWHERE

ROUNDS, GAMES_IN_ROUND = 120, 25
_ROUNDS_KEPT, _STEPS, _BATCH = 40, 300, 256
_SQUARES, _DRAWS, _EXPLORATION, _DECAY = 12, 30, 0.12, 0.7

Sample = tuple[Array, float]
"""A position's features, and the chance that the network should give it."""
Step = tuple[int, Array, float, bool]
"""The seat, the features, the chance of that seat's own move, and whether that move was played."""


@dataclass
class _SelfPlayer:
    """Plays both sides of a game, and records each position with its search's result."""

    weights: Array
    rng: Random
    steps: list[Step] = field(default_factory=list)
    zeros: list[Sample] = field(default_factory=list)

    def choose(self, seat: int, rows: Sequence[str], mines: int, *bombs: bool) -> Move:
        root, proved = choices.analyse(rows, mines, (bombs[0], bombs[1]), self.weights, self.rng)
        if proved:
            return proved[0]
        features, zero = np.empty((2, FEATURES), np.float32)
        fill_features(root.board, root.stride, root.chances, root.score, NOWHERE, features)
        rated = choices.by_search(root, _SQUARES, _DRAWS)
        other = self.rng.choice(rated)[1]
        at = (other.row + 1) * root.stride + other.col + 1
        if not other.bomb and (target := search.zero_sample(root, at, zero)) >= 0:
            self.zeros.append((zero, target))
        move = rated[0][1]
        if self.rng.random() < _EXPLORATION:
            move = self.rng.choice([other, choices.by_heuristic(root, 0.0)])
        self.steps.append((seat, features, rated[0][0], move == rated[0][1]))
        return move


def samples_of(steps: list[Step], weights: Array, decay: float) -> list[Sample]:
    """Each search's result, plus a share of the next one's temporal-difference error."""
    samples, td_error = [], 0.0
    for seat, features, best, followed in reversed(steps):
        target = best + decay * followed * td_error * (1 - 2 * seat)
        td_error = (target - network.evaluate(weights, features)) * (1 - 2 * seat)
        samples.append((features, min(max(target, 0.0), 1.0)))
    return samples


def train(rounds: int, seed: int) -> Iterator[tuple[Array, float]]:
    """The weights after each round, and their error."""
    rng, numpy_rng = Random(seed), np.random.default_rng(seed)
    unused = np.zeros((FEATURES - EVEN_FEATURES) * HIDDEN_1)
    drawn = numpy_rng.normal(0, 0.15, network.LENGTH - len(unused))
    weights = np.insert(drawn, EVEN_FEATURES * HIDDEN_1, unused).astype(np.float32)
    weights[OUTPUT:] *= 0.1
    return fit(weights, lambda _: _play(weights, rng), falling_rates(rounds, 3e-3), numpy_rng)


def falling_rates(rounds: int, first_rate: float) -> dict[int, float]:
    """Each round's learning rate, by its number."""
    return {number: 1e-4 + first_rate * (1 - number / rounds) for number in range(rounds)}


def fit(
    weights: Array,
    play: Callable[[int], list[Sample]],
    rates: Mapping[int, float],
    numpy_rng: np.random.Generator,
) -> Iterator[tuple[Array, float]]:
    """Changes `weights` in place, by Adam. `play` gets the round's number and plays one game."""
    momentum, variance = np.zeros_like(weights), np.full_like(weights, 1e-4)
    kept: deque[tuple[Array, Array]] = deque()
    for number, rate in rates.items():
        fresh = [sample for _ in range(GAMES_IN_ROUND) for sample in play(number)]
        inputs, outputs = zip(*fresh, strict=True)
        kept.append((np.array(inputs), np.array(outputs, "f")))
        # Early targets soon go stale.
        if len(kept) > min(_ROUNDS_KEPT, 2 + number // 3):
            kept.popleft()
        features, targets = map(np.concatenate, zip(*kept, strict=True))
        error = _gradient(weights, *kept[-1])[1]
        for batch in numpy_rng.integers(len(targets), size=(_STEPS, _BATCH)):
            gradient = _gradient(weights, features[batch], targets[batch])[0]
            momentum += 0.1 * (gradient - momentum)
            variance += 0.002 * (gradient * gradient + 1e-12 - variance)
            weights -= rate * momentum / np.sqrt(variance)
        yield weights, error


def _play(weights: Array, rng: Random) -> list[Sample]:
    player = _SelfPlayer(weights, rng)
    game = Game(seed=int.from_bytes(rng.randbytes(32)))
    game.play_out(partial(player.choose, 0), partial(player.choose, 1))
    return player.zeros + samples_of(player.steps, weights, _DECAY)


def _gradient(weights: Array, features: Array, targets: Array) -> tuple[Array, float]:
    """The gradient of the cross entropy, and the root mean square error."""
    first = weights[:LAYER_2].reshape(-1, HIDDEN_1)
    second = weights[LAYER_2:OUTPUT].reshape(-1, HIDDEN_2)
    last = weights[OUTPUT:].reshape(-1, 1)
    activations = [features]
    for layer in (first, second):
        activations.append(np.maximum(activations[-1] @ layer[:-1] + layer[-1], 0))
    log_odds = 2 * features[:, 0] + (activations[-1] @ last[:-1] + last[-1])[:, 0] * features[:, 1]
    errors = 1 / (1 + np.exp(-log_odds.clip(-20, 20))) - targets
    delta, gradients = (errors * features[:, 1] / len(errors))[:, None], []
    for layer, activation in zip((last, second, first), reversed(activations), strict=True):
        gradients.append(np.vstack([activation.T @ delta, delta.sum(0)]).ravel())
        delta = delta @ layer[:-1].T * (activation > 0)
    return np.concatenate(gradients[::-1]), float(np.sqrt(np.mean(errors**2)))


def save_rounds(rounds: Iterator[tuple[Array, float]]) -> None:
    """Writes each round's weights to the file named on the command line."""
    if len(sys.argv) != 2:
        sys.exit("Name the file for the weights, such as: weights.npy")
    for done, (learned, error) in enumerate(rounds, 1):
        np.save(sys.argv[1], learned)
        print(f"{done * GAMES_IN_ROUND} games, error {error:.4f}", flush=True)


if __name__ == "__main__":
    save_rounds(train(ROUNDS, seed=1))
