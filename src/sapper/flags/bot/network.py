"""The value network. It values having the move in mines, and the score turns that into odds."""

import math
from functools import cache
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.flags.bot.features import FEATURES

HIDDEN_1, HIDDEN_2 = 48, 16
LAYER_2 = (FEATURES + 1) * HIDDEN_1
OUTPUT = LAYER_2 + (HIDDEN_1 + 1) * HIDDEN_2
LENGTH = OUTPUT + HIDDEN_2 + 1
"""Three layers in one flat array. Each is a row for each input, then a row of biases."""
SELF_PLAY = Path(__file__).with_name("weights.npy")
"""Its chances hold between equal players, so the coach uses it."""
MATCH = Path(__file__).with_name("match_weights.npy")
"""Its chances hold against a player that does not search. The expert plays by it."""


@cache
def load(file: Path = SELF_PLAY) -> Array:
    weights: Array = np.load(file, allow_pickle=False)
    return weights


@kernel
def _layer(weights: Array, first: int, inputs: Array, width: int) -> Array:
    units = weights[first + len(inputs) * width : first + (len(inputs) + 1) * width].copy()
    for source in range(len(inputs)):
        activation, row = inputs[source], np.uint64(first + source * width)
        if activation != 0:
            for unit in range(width):
                units[unit] += activation * weights[row + np.uint64(unit)]
    return units


@kernel
def evaluate(weights: Array, features: Array) -> float:
    """The mover's chance of winning."""
    hidden_1 = _layer(weights, as_int(0), features, as_int(HIDDEN_1))
    for unit in range(HIDDEN_1):
        hidden_1[unit] = max(hidden_1[unit], 0)
    hidden_2 = _layer(weights, as_int(LAYER_2), hidden_1, as_int(HIDDEN_2))
    # Widened by hand, because plain NumPy would stay in float32 where Numba does not.
    advantage = np.float64(weights[LENGTH - 1])
    for unit in range(HIDDEN_2):
        advantage += np.float64(max(hidden_2[unit], 0)) * weights[OUTPUT + unit]
    # The first two features are the lead and a mine's worth, both scaled by the mines still needed.
    log_odds = 2 * np.float64(features[0]) + advantage * features[1]
    return 1 / (1 + math.exp(-max(-20.0, min(log_odds, 20.0))))
