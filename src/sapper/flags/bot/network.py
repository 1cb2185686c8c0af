"""The value network. It gives the move's worth in mines, and the race turns that into odds."""

import math
from functools import cache
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.flags.bot.features import FEATURES

WIDE, NARROW = 48, 16
SECOND = (FEATURES + 1) * WIDE
OUTPUT = SECOND + (WIDE + 1) * NARROW
LENGTH = OUTPUT + NARROW + 1
"""Three layers in one flat array. Each is a row for each input, then a row of biases."""
SHIPPED = Path(__file__).with_name("weights.npy")


@cache
def load() -> Array:
    weights: Array = np.load(SHIPPED, allow_pickle=False)
    return weights


@kernel
def _layer(weights: Array, first: int, inputs: Array, width: int) -> Array:
    units = weights[first + len(inputs) * width : first + (len(inputs) + 1) * width].copy()
    for source in range(len(inputs)):
        signal, row = inputs[source], np.uint64(first + source * width)
        if signal != 0:
            for unit in range(width):
                units[unit] += signal * weights[row + np.uint64(unit)]
    return units


@kernel
def evaluate(weights: Array, features: Array) -> float:
    """The mover's chance of winning."""
    wide = _layer(weights, as_int(0), features, as_int(WIDE))
    for unit in range(WIDE):
        wide[unit] = max(wide[unit], 0)
    narrow = _layer(weights, as_int(SECOND), wide, as_int(NARROW))
    # Widened by hand, because plain NumPy would stay in float32 where Numba does not.
    edge = np.float64(weights[LENGTH - 1])
    for unit in range(NARROW):
        edge += np.float64(max(narrow[unit], 0)) * weights[OUTPUT + unit]
    # The first two features are the lead and a mine's worth, both scaled by the race that is left.
    odds = 2 * np.float64(features[0]) + edge * features[1]
    return 1 / (1 + math.exp(-max(-20.0, min(odds, 20.0))))
