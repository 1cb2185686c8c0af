"""The value network: from a position's features to the log odds that the mover wins.

The active features' rows are summed into 96 units. A *head* of 32 units follows, and there is one
for each *hand*: the number of active dice.
All weights are one flat array, so that training can treat them alike.
"""

from functools import cache
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.minefield.bot.features import FEATURES

HIDDEN_1, HIDDEN_2, HANDS = 96, 32, 4
HEADS = FEATURES * HIDDEN_1
"""Where the heads begin. Each has HIDDEN_1 rows of weights, a row of biases and an output row."""
BIASES, OUTPUT, HEAD_LENGTH = (
    HIDDEN_1 * HIDDEN_2,
    (HIDDEN_1 + 1) * HIDDEN_2,
    (HIDDEN_1 + 2) * HIDDEN_2,
)
LENGTH = HEADS + HANDS * HEAD_LENGTH
SHIPPED = Path(__file__).with_name("weights.npy")


@cache
def load(file: Path = SHIPPED) -> Array:
    weights: Array = np.load(file, allow_pickle=False).astype(np.float32)
    if weights.shape != (LENGTH,) or not np.isfinite(weights).all():
        raise ValueError(f"{file} does not hold this network's {LENGTH} weights.")
    return weights


def save(weights: Array, file: Path) -> None:
    temporary = file.with_suffix(".draft.npy")
    np.save(temporary, weights.astype(np.float16))
    temporary.replace(file)


@kernel
def evaluate(weights: Array, features: Array, count: int, hand: int, units: Array) -> float:
    """Leaves both layers' sums in `units`, where training reads them."""
    # Unsigned indices spare a check for negative ones, which would keep these loops off SIMD.
    for unit in range(HIDDEN_1):
        units[unit] = 0
    for feature in range(0, count - 3, 4):  # Four rows at a time, since storing costs the most.
        one, two = (
            np.uint64(int(features[feature]) * HIDDEN_1),
            np.uint64(int(features[feature + 1]) * HIDDEN_1),
        )
        three, four = (
            np.uint64(int(features[feature + 2]) * HIDDEN_1),
            np.uint64(int(features[feature + 3]) * HIDDEN_1),
        )
        for unit in range(HIDDEN_1):
            at = np.uint64(unit)
            units[unit] += (weights[one + at] + weights[two + at]) + (
                weights[three + at] + weights[four + at]
            )
    for feature in range(count - count % 4, count):
        row = np.uint64(int(features[feature]) * HIDDEN_1)
        for unit in range(HIDDEN_1):
            units[unit] += weights[row + np.uint64(unit)]
    head = HEADS + hand * HEAD_LENGTH
    for unit in range(HIDDEN_2):
        units[HIDDEN_1 + unit] = weights[head + BIASES + unit]
    for source in range(HIDDEN_1):
        activation = units[source]
        if activation > 0:
            row = np.uint64(head + source * HIDDEN_2)
            for unit in range(HIDDEN_2):
                units[HIDDEN_1 + unit] += activation * weights[row + np.uint64(unit)]
    log_odds = np.float64(0)  # Plain NumPy would add to a Python float in float32.
    for unit in range(HIDDEN_2):
        log_odds += max(units[HIDDEN_1 + unit], np.float32(0)) * weights[head + OUTPUT + unit]
    return float(log_odds)
