"""The kernels of training: games against itself, and gradient steps towards what they showed."""

import math

import numpy as np

from sapper.core.jit import Array, as_int, kernel
from sapper.minefield.bot.course import advance, new_game
from sapper.minefield.bot.expectimax import SearchBuffers, describe_choice, glance_at_all
from sapper.minefield.bot.features import MOST_FACTS
from sapper.minefield.bot.network import BIASES, HEAD_LENGTH, HEADS, NARROW, OUTPUT, WIDE, evaluate

COUNT, HAND, SAMPLE_LENGTH = MOST_FACTS, MOST_FACTS + 1, MOST_FACTS + 2
"""A sample is a row of facts, followed by their number and the dice in hand."""
LONGEST_GAME, BATCH = 2500, 1024
_EXPLORATION = 0.02


@kernel
def play_itself(
    desk: SearchBuffers, seed: int, goal: int, decay: float, samples: Array, targets: Array
) -> int:
    """Plays a game, and leaves each choice made with its TD(λ) target. Returns how many."""
    board, markers, dice = new_game(seed, goal, desk.scratch)
    best, taken = np.empty(LONGEST_GAME), np.empty(LONGEST_GAME)
    made = 0
    while True:
        count, top = glance_at_all(desk, board, markers, dice), 0
        for choice in range(count):
            if desk.chances[choice] > desk.chances[top]:
                top = choice
        best[made] = taken[made] = desk.chances[top]
        if best[made] == 1 or made == LONGEST_GAME - 1:
            break
        if np.random.random() < _EXPLORATION:
            top = np.random.randint(0, count)
        move, taken[made] = desk.moves[top], desk.chances[top]
        samples[made, COUNT], samples[made, HAND] = describe_choice(
            board, markers, dice, move, samples[made], desk.scratch
        )
        made += 1
        markers, dice = advance(board, markers, dice, move, desk.scratch)

    # Only the surprise in what followed is passed back, so a random choice costs nothing.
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
    slope, units = np.zeros_like(weights), np.empty(WIDE + NARROW, np.float32)
    narrow, wide = np.empty(NARROW, np.float32), np.empty(WIDE, np.float32)
    zero, loss = np.float32(0), 0.0
    for seen in range(len(order) // BATCH * BATCH):
        sample = samples[order[seen]]
        count, hand = as_int(sample[COUNT]), as_int(sample[HAND])
        chance = 1 / (1 + math.exp(-evaluate(weights, sample, count, hand, units)))
        error, head = np.float32(chance - targets[order[seen]]), HEADS + hand * HEAD_LENGTH
        loss += float(error) ** 2
        for unit in range(NARROW):
            signal = max(units[WIDE + unit], zero)
            narrow[unit] = error * weights[head + OUTPUT + unit] if signal > 0 else zero
            slope[head + OUTPUT + unit] += error * signal
            slope[head + BIASES + unit] += narrow[unit]
        for source in range(WIDE):
            signal, row = units[source], np.uint64(head + source * NARROW)
            even = odd = zero
            if signal > 0:
                for unit in range(NARROW):
                    slope[row + np.uint64(unit)] += signal * narrow[unit]
                for unit in range(0, NARROW, 2):
                    even += narrow[unit] * weights[row + np.uint64(unit)]
                    odd += narrow[unit + 1] * weights[row + np.uint64(unit + 1)]
            wide[source] = even + odd
        for fact in range(count):
            row = np.uint64(as_int(sample[fact]) * WIDE)
            for unit in range(WIDE):
                slope[row + np.uint64(unit)] += wide[unit]
        if seen % BATCH == BATCH - 1:
            _adam(weights, momentum, variance, slope, np.float32(rate))
    return loss / len(order)


@kernel
def _adam(weights: Array, momentum: Array, variance: Array, slope: Array, rate: np.float32) -> None:
    # The floor keeps a rare fact's moments from becoming denormal numbers, which are very slow.
    quick, slow, floor = np.float32(0.1), np.float32(0.002), np.float32(1e-6)
    for at in range(len(weights)):
        momentum[at] += quick * (slope[at] + floor * floor - momentum[at])
        variance[at] += slow * (slope[at] * slope[at] + floor - variance[at])
        weights[at] -= rate * momentum[at] / np.sqrt(variance[at])
        slope[at] = 0
