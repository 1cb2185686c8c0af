"""The kernels of training: self-play, and gradient descent on its results."""

import math

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.minefield.bot.expectimax import SearchBuffers, evaluate_choices, features_after
from sapper.minefield.bot.features import MAX_ACTIVE
from sapper.minefield.bot.network import (
    BIASES,
    HEAD_LENGTH,
    HEADS,
    HIDDEN_1,
    HIDDEN_2,
    OUTPUT,
    evaluate,
)
from sapper.minefield.bot.simulation import advance, new_game

COUNT, HAND, SAMPLE_LENGTH = MAX_ACTIVE, MAX_ACTIVE + 1, MAX_ACTIVE + 2
"""A sample is a row of features, followed by their number and the dice in hand."""
MAX_CHOICES, BATCH = 2500, 1024
_EXPLORATION = 0.02


@kernel
def self_play(
    buffers: SearchBuffers, seed: int, goal: int, decay: float, samples: Array, targets: Array
) -> int:
    """Plays a game, and leaves each choice made with its TD(λ) target. Returns how many."""
    board, markers, dice = new_game(seed, goal, buffers.scratch)
    best, taken = np.empty(MAX_CHOICES), np.empty(MAX_CHOICES)
    made = 0
    while True:
        count, top = evaluate_choices(buffers, board, markers, dice), 0
        for choice in range(count):
            if buffers.chances[choice] > buffers.chances[top]:
                top = choice
        best[made] = taken[made] = buffers.chances[top]
        if best[made] == 1 or made == MAX_CHOICES - 1:
            break
        if np.random.random() < _EXPLORATION:
            top = np.random.randint(0, count)
        move, taken[made] = buffers.moves[top], buffers.chances[top]
        samples[made, COUNT], samples[made, HAND] = features_after(
            board, markers, dice, move, samples[made], buffers.scratch
        )
        made += 1
        markers, dice = advance(board, markers, dice, move, buffers.scratch)

    # Only the temporal-difference error is passed back, so an exploring move biases no target.
    target = best[made]
    for step in range(made - 1, -1, -1):
        target = best[step + 1] + decay * (target - taken[step + 1])
        if samples[step, HAND] == 0:
            target = 1 - target
        targets[step] = min(max(target, 0.0), 1.0)
    return made


@kernel
def learn(state: Array, samples: Array, targets: Array, order: Array, rate: float) -> float:
    """One pass of Adam. `state` is the weights and their two moments. Returns the squared error."""
    weights, momentum, variance = state[0], state[1], state[2]
    gradient, units = np.zeros_like(weights), np.empty(HIDDEN_1 + HIDDEN_2, np.float32)
    delta_2, delta_1 = np.empty(HIDDEN_2, np.float32), np.empty(HIDDEN_1, np.float32)
    zero, loss = np.float32(0), 0.0
    for step in range(len(order) // BATCH * BATCH):
        sample = samples[order[step]]
        count, hand = as_int(sample[COUNT]), as_int(sample[HAND])
        chance = 1 / (1 + math.exp(-evaluate(weights, sample, count, hand, units)))
        error, head = np.float32(chance - targets[order[step]]), HEADS + hand * HEAD_LENGTH
        loss += float(error) ** 2
        for unit in range(HIDDEN_2):
            activation = max(units[HIDDEN_1 + unit], zero)
            delta_2[unit] = error * weights[head + OUTPUT + unit] if activation > 0 else zero
            gradient[head + OUTPUT + unit] += error * activation
            gradient[head + BIASES + unit] += delta_2[unit]
        for source in range(HIDDEN_1):
            activation, row = units[source], np.uint64(head + source * HIDDEN_2)
            even = odd = zero
            if activation > 0:
                for unit in range(HIDDEN_2):
                    gradient[row + np.uint64(unit)] += activation * delta_2[unit]
                for unit in range(0, HIDDEN_2, 2):
                    even += delta_2[unit] * weights[row + np.uint64(unit)]
                    odd += delta_2[unit + 1] * weights[row + np.uint64(unit + 1)]
            delta_1[source] = even + odd
        for feature in range(count):
            row = np.uint64(as_int(sample[feature]) * HIDDEN_1)
            for unit in range(HIDDEN_1):
                gradient[row + np.uint64(unit)] += delta_1[unit]
        if step % BATCH == BATCH - 1:
            _adam(weights, momentum, variance, gradient, np.float32(rate))
    return loss / len(order)


@kernel
def _adam(
    weights: Array, momentum: Array, variance: Array, gradient: Array, rate: np.float32
) -> None:
    # The floor keeps a rare feature's moments from becoming denormal, which is very slow.
    momentum_rate, variance_rate, floor = np.float32(0.1), np.float32(0.002), np.float32(1e-6)
    for at in range(len(weights)):
        momentum[at] += momentum_rate * (gradient[at] + floor * floor - momentum[at])
        variance[at] += variance_rate * (gradient[at] * gradient[at] + floor - variance[at])
        weights[at] -= rate * momentum[at] / np.sqrt(variance[at])
        gradient[at] = 0
