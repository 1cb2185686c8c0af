"""50/50s: mines that can swap places without changing any number, now or later."""

import math

import numpy as np

from sapper.core.jit import Array, kernel
from sapper.solver.board import COVERED, NOWHERE, SAFE, lay_mine, propagate, steps_around
from sapper.solver.count import count

ACROSS, DOWN, BLOCK = range(3)
"""The shapes of a 50/50: two squares side by side, two one above the other, and a 2×2."""


@kernel
def forced_chain(board: Array, stride: int) -> int:
    """A square in a chain of pairs that share one mine, whose two fillings look the same."""
    links, linked = np.empty((len(board), 2), np.int64), 0
    for at in range(len(board)):
        if board[at] == 1:
            covered = 0
            for step in steps_around(stride):
                if board[at + step] == COVERED:
                    links[linked, min(covered, 1)] = at + step
                    covered += 1
            linked += int(covered == 2)
    colour, chain = np.zeros(len(board), np.int64), np.empty(2 * linked, np.int64)
    for start in range(linked):
        if colour[links[start, 0]]:
            continue
        label = start + 1  # One filling mines the squares coloured +label, and the other -label.
        chain[0], colour[links[start, 0]], length, done, balance = links[start, 0], label, 1, 0, 0
        while done < length:
            at = chain[done]
            done, balance = done + 1, balance + colour[at]
            for link in range(linked):
                if at == links[link, 0] or at == links[link, 1]:
                    other = links[link, 0] + links[link, 1] - at
                    if colour[other] == 0:
                        chain[length], colour[other] = other, -colour[at]
                        length += 1
        indistinguishable = balance == 0
        for member in range(length):
            for step in steps_around(stride):
                witness, difference = chain[member] + step, 0
                if (
                    indistinguishable
                    and board[witness] <= COVERED
                    and abs(colour[witness]) != label
                ):
                    for offset in steps_around(stride):
                        difference += colour[witness + offset] * int(
                            abs(colour[witness + offset]) == label
                        )
                    indistinguishable = difference == 0
        if indistinguishable:
            return int(chain[0])
    return NOWHERE


@kernel
def corners_of(shape: int, at: int, stride: int) -> tuple[int, int, int, int]:
    """A shape's squares, from its top left. The first two swap with the last two."""
    if shape == BLOCK:
        return at, at + stride + 1, at + 1, at + stride
    other = at + (1 if shape == ACROSS else stride)
    return at, at, other, other


@kernel
def witnesses_of(shape: int, at: int, stride: int) -> tuple[int, int, int, int, int, int]:
    """The squares whose number would tell a shape's fillings apart. NOWHERE pads the list."""
    if shape == BLOCK:
        above, below = at - stride, at + 2 * stride
        return above - 1, above + 2, below - 1, below + 2, NOWHERE, NOWHERE
    along, aside = (1, stride) if shape == ACROSS else (stride, 1)
    before, after = at - along, at + 2 * along
    return before - aside, before, before + aside, after - aside, after, after + aside


@kernel
def missing_mines(board: Array, stride: int, shape: int, at: int) -> int:
    """How many more mines would make this shape a 50/50; a large number if none would."""
    for square in corners_of(shape, at, stride):
        if board[square] != COVERED:
            return len(board)
    missing = 0
    for witness in witnesses_of(shape, at, stride):
        if board[witness] < COVERED:
            return len(board)
        missing += int(board[witness] == COVERED)
    return missing


@kernel
def fifty_fifty_share(
    board: Array, stride: int, mines: int, log_layouts: float, shape: int, at: int
) -> float:
    """The share of layouts in which a given square of this shape is the mine of a 50/50."""
    trial = board.copy()
    one, two, three, four = corners_of(shape, at, stride)
    trial[three] = trial[four] = SAFE
    for square in (one, two, *witnesses_of(shape, at, stride)):
        if trial[square] == COVERED:
            lay_mine(trial, stride, square)
    if propagate(trial, stride, at - stride - 1, at + 2 * stride + 2) != NOWHERE:
        return 0.0
    return math.exp(count(trial, stride, mines).log_layouts - log_layouts)
