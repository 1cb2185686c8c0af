"""Prints the weights of the correction that fit the rollouts: python -m tools.guesses.fit FOLDER"""

import sys
from pathlib import Path

import numpy as np

from sapper.core.jit import Array
from tools.guesses.train import load


def fit(rows: dict[str, Array]) -> Array:
    """Least squares among the guesses of each position, with less weight on noisy positions."""
    rival = rows["rank"] > 0
    starts, position = np.flatnonzero(~rival), np.cumsum(~rival) - 1
    first, tried = starts[position], np.bincount(position)
    interior, stage, risk = rows["kind"].T
    kind = 9 * (interior | interior[first]) + 3 * stage[first] + risk
    squared = (rows["result"] - rows["result"][first]) ** 2
    noise = np.bincount(kind, squared) / np.maximum(np.bincount(kind, rival), 1) + 1e-3
    weight = np.sqrt(np.bincount(position, rival / noise[kind]) / (tried - 1))
    # The terms are relative changes, so they are scaled by the position's value.
    table = np.column_stack([rows["terms"] * rows["chance"][first, None], rows["result"]])
    table -= (np.add.reduceat(table, starts) / tried[:, None])[position]
    table *= weight[position, None]
    weights: Array = np.linalg.lstsq(table[:, :-1], table[:, -1], rcond=None)[0]
    return weights / float(weights[0])


if __name__ == "__main__":
    print(fit(load(Path(sys.argv[1]))).round(4).tolist())
