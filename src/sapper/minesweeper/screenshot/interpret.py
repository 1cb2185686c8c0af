"""Turns what the network says of each cell into a position, or finds that the grid is no board."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.minesweeper.screenshot import logic, looks
from sapper.minesweeper.screenshot.doubts import doubtful
from sapper.minesweeper.screenshot.logic import COVERED, FLAG, MINE, SYMBOLS, Floats, Marks, Mask
from sapper.minesweeper.screenshot.network import CLASSES
from sapper.minesweeper.screenshot.settle import Settled, settle

_SYMBOL_OF = {"opened": "0", "covered": "H", "question": "H", "flag": "F", "mine": "*"}
_TO_MARKS = np.array(
    [[_SYMBOL_OF.get(name, name) == symbol for symbol in SYMBOLS] for name in CLASSES], np.float32
)
_BLANKS = [CLASSES.index("covered"), CLASSES.index("opened")]
_PRIOR = np.array([0.1 if name == "question" else 1 for name in CLASSES], np.float32)
"""Question marks are far rarer in games than in the network's training."""
_OTHER = CLASSES.index("other")


@dataclass(frozen=True, slots=True)
class Interpretation:
    marks: Marks
    doubts: Mask

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple("".join(SYMBOLS[mark] for mark in row) for row in self.marks.tolist())


def interpret(cells: NDArray[np.uint8], probabilities: Floats) -> Interpretation | None:
    """`cells` is as `cut` returns them, and `probabilities` as `classify` does."""
    shape = cells.shape[:2]
    probabilities = probabilities.reshape(-1, len(CLASSES)) * _PRIOR
    probabilities /= probabilities.sum(1, keepdims=True)
    if probabilities[:, _OTHER].mean() > 0.5:
        return None
    flat = cells.reshape(-1, *cells.shape[2:])
    blank = probabilities[:, _BLANKS].sum(1) > (1 - probabilities[:, _OTHER]) / 2
    seen = looks.measure(flat, blank)
    if (textured := _textured(probabilities, seen) & ~blank).any():
        probabilities[textured] = np.eye(len(CLASSES))[_BLANKS].mean(0)
        blank |= textured
        seen = looks.measure(flat, blank)
    foreign = probabilities[:, _OTHER]
    # A cell that the network does not know could have any mark.
    chances = probabilities @ _TO_MARKS + foreign[:, None] * np.float32(0.02)
    chances /= chances.sum(1, keepdims=True)
    chances[_ornaments(chances.argmax(1).reshape(shape), seen)] = np.eye(len(SYMBOLS))[COVERED]
    settled = settle(seen, chances, blank.reshape(shape))
    _mines_to_flags(settled.marks, seen)
    doubts = doubtful(settled, seen, chances, foreign)
    if not _is_a_game(settled, doubts, seen, chances):
        return None
    return Interpretation(settled.marks, doubts)


def _textured(probabilities: Floats, seen: looks.Looks) -> Mask:
    """Cells with far less ink than the board's clear digits, which are blank whatever they show.

    The network raises each cell's contrast, so it takes a faint texture such as grass for a glyph.
    """
    digits: Mask = probabilities[:, : CLASSES.index("flag")].max(1) > 0.8
    if not digits.any():
        return digits
    faint: Mask = seen.ink < 0.1 * np.median(seen.ink[digits])
    return faint & ~digits


def _ornaments(likeliest: looks.Indices, seen: looks.Looks) -> Mask:
    """The covered squares of a theme that decorates them, which pass for flags or mines.

    They give themselves away by lying in solid masses, or by outnumbering the numbers beside them.
    """
    found = np.zeros(likeliest.size, np.bool_)
    numbers = (likeliest > 0) & (likeliest < COVERED)
    for mark in (FLAG, MINE):
        if (members := (likeliest == mark).ravel()).sum() < 8:
            continue
        apart = np.linalg.norm(seen.features - np.median(seen.features[members], axis=0), axis=1)
        alike = members & (apart < 0.4 + np.median(apart[members]))
        beside = logic.around(alike.reshape(likeliest.shape).view(np.int8))
        solid = (alike & (beside == 8).ravel()).sum() > 0.2 * alike.sum()
        if solid or (numbers & (beside > likeliest)).sum() > 3 + 0.15 * numbers.sum():
            found |= alike
    return found


def _mines_to_flags(marks: Marks, seen: looks.Looks) -> None:
    """Mines of one look, on a board with no flags and more mines to find, are unfamiliar flags."""
    if logic.hides_mines(marks) and not (marks == FLAG).any():
        backgrounds = seen.backgrounds[(marks == MINE).ravel()]
        if np.ptp(backgrounds, axis=0).max() < 40:
            marks[marks == MINE] = FLAG


def _is_a_game(settled: Settled, doubts: Mask, seen: looks.Looks, chances: Floats) -> bool:
    marks = settled.marks
    numbers = (marks > 0) & (marks < COVERED)
    count, likeliest = int(numbers.sum()), chances.argmax(1).reshape(marks.shape)
    # The numbers of a calendar or a sudoku break the rules, or fit only once they are changed.
    digits = (likeliest > 0) & (likeliest < COVERED)
    changed = digits & (marks != likeliest)
    # One unfamiliar glyph is forgiven, if it is repaired to another number.
    unfamiliar = np.bincount(likeliest[changed], minlength=1).argmax()
    misfits = settled.broken | (changed & ~(numbers & (likeliest == unfamiliar)))
    if misfits.sum() > 3 + 0.4 * digits.sum():
        return False
    if count >= 8 and marks[numbers].mean() > 3.8 and not (marks == 0).any():
        return False
    if (numbers & ~doubts).sum() >= 5 and (marks == 0).any():
        return True
    # With so little play to go by, the grid must at least look like covered squares.
    dark = np.indices(marks.shape).sum(0).ravel() % 2 == 1
    shades = np.median(seen.backgrounds[dark], 0) - np.median(seen.backgrounds[~dark], 0)
    covered = (marks == COVERED).ravel()
    if np.abs(shades).max() > 35 and covered.mean() > 0.4:
        return False
    if (numbers & ~doubts).any():
        return True
    paper = np.median(seen.backgrounds, 0).min() > 244 and chances[:, COVERED].mean() < 0.8
    sound = min(marks.shape) >= 4 and doubts.mean() < 0.25 and (marks == MINE).mean() < 0.5
    return bool(sound and not paper and covered.mean() > 0.5)
