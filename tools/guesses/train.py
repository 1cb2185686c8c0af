"""Fits the value network to recorded games: python -m tools.guesses.train FOLDER WEIGHTS.npz"""

import sys
from itertools import pairwise
from pathlib import Path

import numpy as np

from sapper.core.jit import Array
from sapper.solver.value import Network, inputs, win_chances

HIDDEN, EPOCHS, BATCH, RATE, DECAY = (48, 24), 16, 512, 4e-3, 0.03
TRACE = 0.6
"""The λ of TD(λ): how far a target relies on the rest of its game, and not on the network."""


def load(folder: Path) -> dict[str, Array]:
    files = [dict(np.load(path)) for path in sorted(folder.glob("*.npz"))]
    return {name: np.concatenate([file[name] for file in files]) for name in files[0]}


def targets(games: dict[str, Array], values: Array, trace: float) -> Array:
    """The chance to win after each guess, given `values` for all the outcomes of every guess."""
    expected, safety = (games["shares"] * values).sum(1), games["shares"].sum(1)
    came = values[np.arange(len(values)), games["shown"]]
    result = games["endings"].copy()
    while len(ready := np.flatnonzero(np.isnan(result[:-1]) & ~np.isnan(result[1:]))):
        after = ready + 1
        result[ready] = expected[after] + trace * safety[after] * (result[after] - came[after])
    return result


def gradients(layers: Network, batch: Array, wanted: Array) -> Network:
    """Those of the mean cross-entropy."""
    signals = [batch]
    for weights, biases in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        signals.append(np.tanh(signals[-1] @ weights + biases))
    chances = 1 / (1 + np.exp(-(signals[-1] @ layers[-2] + layers[-1])))
    error = (chances - wanted[:, None]) / len(batch)
    found: Network = []
    for signal, weights in zip(signals[::-1], layers[-2::-2], strict=True):
        found[:0] = signal.T @ error, error.sum(0)
        error = error @ weights.T * (1 - signal**2)
    return found


def train(games: dict[str, Array], seed: int = 0) -> Network:
    """AdamW on standardised inputs. The scaling is folded into the first layer."""
    rng, possible = np.random.default_rng(seed), games["shares"] > 0
    came = inputs(games["features"][np.arange(len(possible)), games["shown"]].astype(np.float32))
    mean, spread = came.mean(0, np.float64), came.std(0, np.float64) + 0.02
    came = ((came - mean) / spread).astype(np.float32)
    every = np.array_split(games["features"][possible].astype(np.float32), 1 + len(came) // 1000)
    layers: Network = []
    for before, after in pairwise((came.shape[1], *HIDDEN, 1)):
        weights = rng.normal(0, 0.5 / before**0.5, (before, after))
        layers += weights.astype(np.float32), np.zeros(after, np.float32)
    first, second = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    values, step, batches = np.zeros(possible.shape), 0, max(len(came) // BATCH, 1)
    for epoch in range(EPOCHS):
        if epoch % 3 == 0:
            wanted = targets(games, values, TRACE if epoch else 1.0).astype(np.float32)
        for batch in np.array_split(rng.permutation(len(came)), batches):
            rate, step = RATE * (1 - step / (EPOCHS * batches)), step + 1
            slopes = gradients(layers, came[batch], wanted[batch])
            for layer, slope, drift, power in zip(layers, slopes, first, second, strict=True):
                drift += 0.1 * (slope - drift)
                power += 0.002 * (slope**2 - power)
                layer -= rate * (drift / (np.sqrt(power / (1 - 0.998**step)) + 1e-8))
                layer *= 1 - rate * DECAY
        folded = [layers[0] / spread[:, None], layers[1] - mean / spread @ layers[0], *layers[2:]]
        folded = [layer.astype(np.float32) for layer in folded]
        if epoch % 3 == 2:
            values[possible] = np.concatenate([win_chances(folded, part) for part in every])
    return folded


if __name__ == "__main__":
    np.savez(sys.argv[2], *train(load(Path(sys.argv[1]))))
