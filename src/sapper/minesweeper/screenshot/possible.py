"""Whether any layout of mines fits a reading, in plain Python, so that nothing is compiled."""

import numpy as np

from sapper.minesweeper.screenshot.logic import COVERED, FLAG, MINE, Marks, Mask, around

Square = tuple[int, int]

_MAX_STATES = 300
_MAX_STEPS = 150_000


def unmet_numbers(marks: Marks) -> Mask:
    """Some numbers at which each impossible part of the board fails. Flags are not trusted.

    It walks along each frontier, keeping the set of all that the unfinished numbers may still need,
    each packed four bits to a number. A frontier that is too wide is taken to be possible.
    """
    unknown = (marks == COVERED) | (marks == FLAG)
    needs = (marks - around((marks == MINE).view(np.int8))).tolist()
    room = around(unknown.view(np.int8)).tolist()
    numbers, waiting = _squares(marks < COVERED), _squares(unknown)
    unmet = np.zeros(marks.shape, np.bool_)
    steps = 0
    for start in sorted(numbers):
        stack, states = sorted(_near(start) & waiting), {0}
        shifts: dict[Square, int] = {}
        while stack and steps < _MAX_STEPS and 0 < len(states) <= _MAX_STATES:
            if (square := stack.pop()) not in waiting:
                continue
            waiting.remove(square)
            clues = sorted(_near(square) & numbers)
            for row, col in clues:
                if (row, col) not in shifts:
                    shifts[row, col] = 4 * len(shifts)
                    states = {each | max(needs[row][col], 0) << shifts[row, col] for each in states}
                room[row][col] -= 1
            one_mine = sum(1 << shifts[clue] for clue in clues)
            bounds = [(shifts[row, col], room[row][col]) for row, col in clues]
            states |= {s - one_mine for s in states if all(s >> at & 15 for at, _ in bounds)}
            states = {s for s in states if all(s >> at & 15 <= most for at, most in bounds)}
            steps += len(states)
            # The number that is nearest to being finished goes on top.
            for row, col in sorted(clues, key=lambda clue: -room[clue[0]][clue[1]]):
                stack += sorted(_near((row, col)) & waiting)
                unmet[row, col] |= not states
        numbers -= shifts.keys()
    return unmet


def _squares(mask: Mask) -> set[Square]:
    return {(row, col) for row, col in np.argwhere(mask).tolist()}


def _near(square: Square) -> set[Square]:
    return {(square[0] + down, square[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
