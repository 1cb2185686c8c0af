"""How well a reading obeys the game's rules. Each function also takes a stack of boards.

A board is an array of marks: 0 to 8 for an opened square, then COVERED, FLAG and MINE.
A cost is a negative log likelihood, so that it can be added to the network's.
"""

import functools
import math

import numpy as np
from numpy.typing import NDArray

Marks = NDArray[np.int8]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]

SYMBOLS = "012345678HF*"
COVERED, FLAG, MINE = 9, 10, 11

IMPOSSIBLE = 12.0
_UNOPENED_BESIDE_BLANK = 5.0
"""Rare, but a removed flag leaves one, and some programs do not open diagonally."""
_WRONG_FLAG = 0.02
_OVERLAP = 0.4
"""Neighbouring numbers count the same mines, so each is less than a whole piece of evidence."""
_MAX_DEDUCTION_ROUNDS = 16
_DIGIT = np.array([0] * 9 + [1, 9, 81], np.int16)
"""A sum of these over the neighbours holds the covered squares, flags and mines in base 9."""


def around(values: NDArray[np.integer]) -> NDArray[np.integer]:
    """The sum over each square's eight neighbours."""
    across = values.copy()
    across[..., 1:] += values[..., :-1]
    across[..., :-1] += values[..., 1:]
    total = across - values
    total[..., 1:, :] += across[..., :-1, :]
    total[..., :-1, :] += across[..., 1:, :]
    return total


def touching(mask: Mask) -> Mask:
    return around(mask.view(np.int8)) > 0


def local_costs(marks: Marks) -> Floats:
    """How surprising each number is, given only its neighbours' marks."""
    index = marks.astype(np.int16) * 729 + around(_DIGIT.take(marks))
    return _cost_table().take(index)


def hides_mines(marks: Marks) -> Mask:
    """Whether each board shows several mines, as at a game's end, and yet has more to show."""
    unexplained = (marks < COVERED) & (marks > around((marks >= FLAG).view(np.int8)))
    result: Mask = ((marks == MINE).sum((-2, -1)) > 1) & unexplained.any((-2, -1))
    return result


def contradictions(marks: Marks) -> Mask:
    """The squares at which deduction from single numbers breaks down. Flags are not trusted."""
    number = marks < COVERED
    mine, unknown = marks == MINE, (marks == COVERED) | (marks == FLAG)
    broken = np.zeros(marks.shape, np.bool_)
    for _ in range(_MAX_DEDUCTION_ROUNDS):
        needed, room = marks - around(mine.view(np.int8)), around(unknown.view(np.int8))
        broken |= number & ((needed < 0) | (needed > room))
        number &= ~broken
        safe = unknown & touching(number & (needed == 0))
        mined = unknown & touching(number & (needed == room))
        if not (safe | mined).any():
            break
        both = safe & mined
        broken |= both
        # The numbers beside a contradiction are dropped, so that it does not spread.
        number &= ~touching(both)
        mine |= mined
        unknown &= ~(safe | mined)
    return broken


@functools.cache
def _cost_table() -> Floats:
    table = np.zeros((len(SYMBOLS), 9, 9, 9), np.float32)
    for flags in range(9):
        right = [
            math.comb(flags, k) * (1 - _WRONG_FLAG) ** k * _WRONG_FLAG ** (flags - k)
            for k in range(flags + 1)
        ]
        for covered in range(9 - flags):
            # The density is unknown, so every count of mines is equally likely.
            hidden = np.full(covered + 1, 1 / (covered + 1))
            costs = np.minimum(-_OVERLAP * np.log(np.convolve(right, hidden)), IMPOSSIBLE / 2)
            for mines in range(9 - flags - covered):
                column = table[:COVERED, mines, flags, covered]
                column[:] = IMPOSSIBLE
                column[mines : mines + len(costs)] = costs
                column[0] += _UNOPENED_BESIDE_BLANK * (covered > 0) + 2 * (flags > 0)
    # A number that fits as well as most must cost no more than a mark that claims nothing.
    table[1:COVERED] -= _OVERLAP * 1.5
    return table.ravel()
