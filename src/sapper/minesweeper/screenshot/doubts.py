"""Which squares of a reading a person should check."""

import numpy as np

from sapper.minesweeper.screenshot.logic import COVERED, MINE, Floats, Marks, Mask, touching
from sapper.minesweeper.screenshot.looks import Looks, resemblance
from sapper.minesweeper.screenshot.settle import Settled

_CLOSE = 2.5
"""A margin below this is a close call."""
_CLEAR = 10.0
"""A margin above this outweighs any lesser reason for doubt."""


def doubtful(settled: Settled, seen: Looks, chances: Floats, foreign: Floats) -> Mask:
    """`foreign` is each cell's chance of being no cell at all, as under a pointer or a dialog."""
    marks, margins = settled.marks, settled.margins
    either = chances.copy()
    either[:, [0, COVERED]] = (chances[:, 0] + chances[:, COVERED])[:, None]
    support = either[np.arange(marks.size), marks.ravel()].reshape(marks.shape)
    odd = _odd_looks(marks, seen)
    unsure = (support < 0.6) | odd | (foreign > 0.5).reshape(marks.shape)
    # Logic cannot vouch for a mark that it chose against the evidence of the picture.
    doubts = (margins < _CLOSE) | (unsure & (margins < _CLEAR)) | (support < 0.02)
    doubts |= _opened_looks(marks, seen)
    broken = settled.broken | ((marks == 0) & touching(marks >= COVERED))
    result: Mask = doubts | broken | (touching(broken) & (unsure | (margins < _CLEAR)))
    return result


def _opened_looks(marks: Marks, seen: Looks) -> Mask:
    """Covered squares with the numbers' background, where others have one of their own.

    A number that is too faint to see leaves these, and keeps the opening beside it covered.
    """
    flat = marks.ravel()
    covered = flat == COVERED
    odds = resemblance(seen.frames, seen.frames[(flat > 0) & (flat < COVERED)])
    distinct = (odds[covered] < -0.3).sum() > max(2, 0.1 * covered.sum())
    result: Mask = covered & (odds > 0.6) & distinct
    return result.reshape(marks.shape)


def _odd_looks(marks: Marks, seen: Looks) -> Mask:
    """Cells unlike most others with their mark, since a program draws each mark in one way."""
    odd = np.zeros(marks.size, np.bool_)
    for mark in range(MINE):
        members = np.flatnonzero(marks == mark)
        if len(members) < 2:
            continue
        if mark in (0, COVERED):
            odd[members] = seen.ink[members] > 2 * np.median(seen.ink[members]) + 6
        else:
            features = seen.features[members]
            apart = np.linalg.norm(features - np.median(features, axis=0), axis=1)
            odd[members] = apart > (0.5 if len(members) == 2 else 0.6 + np.median(apart))
    return odd.reshape(marks.shape)
