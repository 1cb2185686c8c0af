"""A small network that gives the chance to win a position. `tools/guesses/train.py` fits it."""

from functools import cache
from pathlib import Path

import numpy as np

from sapper.core.jit import Array

WEIGHTS = Path(__file__).with_name("value.npz")

Network = list[Array]
"""Each layer's weights and then its biases."""


def is_fitted_for(board: Array, stride: int, mines: int) -> bool:
    """Whether this is an expert board, either way up: the network has seen no other."""
    return mines == 99 and sorted((stride - 2, len(board) // stride - 2)) == [16, 30]


@cache
def network() -> Network:
    with np.load(WEIGHTS) as stored:
        return [stored[name].astype(np.float64) for name in stored.files]


def inputs(features: Array) -> Array:
    return np.log1p(features)


def win_chances(layers: Network, features: Array) -> Array:
    signal = inputs(features)
    for weights, biases in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        signal = np.tanh(signal @ weights + biases)
    chances: Array = 1 / (1 + np.exp(-(signal @ layers[-2] + layers[-1])[..., 0]))
    return chances
