"""The value network: facts in, and the log odds that the mover wins out.

The facts' rows are summed into 96 units. For each number of dice in hand, a layer of 32 follows.
All weights are one flat array, so that training can treat them alike.
"""

from functools import cache
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.minefield.bot.features import FACTS

WIDE, NARROW, HANDS = 96, 32, 4
HEADS = FACTS * WIDE
"""Where the heads begin. Each is WIDE rows of NARROW, then a row of biases, then the output's."""
BIASES, OUTPUT, HEAD_LENGTH = WIDE * NARROW, (WIDE + 1) * NARROW, (WIDE + 2) * NARROW
LENGTH = HEADS + HANDS * HEAD_LENGTH
SHIPPED = Path(__file__).with_name("weights.npy")


@cache
def load(file: Path = SHIPPED) -> Array:
    weights: Array = np.load(file, allow_pickle=False).astype(np.float32)
    if weights.shape != (LENGTH,) or not np.isfinite(weights).all():
        raise ValueError(f"{file} does not hold this network's {LENGTH} weights.")
    return weights


def save(weights: Array, file: Path) -> None:
    draft = file.with_suffix(".draft.npy")
    np.save(draft, weights.astype(np.float16))
    draft.replace(file)


@kernel
def evaluate(weights: Array, facts: Array, count: int, hand: int, units: Array) -> float:
    """Leaves both layers' sums in `units`, where training reads them."""
    # Unsigned indices spare a check for negative ones, which would keep these loops off SIMD.
    for unit in range(WIDE):
        units[unit] = 0
    for fact in range(0, count - 3, 4):  # Four rows at a time, since storing costs the most.
        one, two = np.uint64(int(facts[fact]) * WIDE), np.uint64(int(facts[fact + 1]) * WIDE)
        three, four = np.uint64(int(facts[fact + 2]) * WIDE), np.uint64(int(facts[fact + 3]) * WIDE)
        for unit in range(WIDE):
            at = np.uint64(unit)
            units[unit] += (weights[one + at] + weights[two + at]) + (
                weights[three + at] + weights[four + at]
            )
    for fact in range(count - count % 4, count):
        row = np.uint64(int(facts[fact]) * WIDE)
        for unit in range(WIDE):
            units[unit] += weights[row + np.uint64(unit)]
    head = HEADS + hand * HEAD_LENGTH
    for unit in range(NARROW):
        units[WIDE + unit] = weights[head + BIASES + unit]
    for source in range(WIDE):
        signal = units[source]
        if signal > 0:
            row = np.uint64(head + source * NARROW)
            for unit in range(NARROW):
                units[WIDE + unit] += signal * weights[row + np.uint64(unit)]
    odds = np.float64(0)  # Plain NumPy would add to a Python float in float32.
    for unit in range(NARROW):
        odds += max(units[WIDE + unit], np.float32(0)) * weights[head + OUTPUT + unit]
    return float(odds)
