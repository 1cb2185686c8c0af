"""Says which cells of an endless lattice look like a board's, and finds the rectangle of them."""

import numpy as np
from numpy.typing import NDArray

from sapper.minesweeper.screenshot.periods import Floats, Grey

_FAINTEST_LINE = 2.0
_BY_SIDES = np.array([-1, -1, -0.7, 0.2, 1], np.float32)
"""The evidence of a cell by how many of its sides are drawn. Half the true pitch gives two."""


def cell_evidence(grey: Grey, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> Floats:
    """From -1 to 1 for each cell between the lines at `xs` and `ys`."""
    upright, middle_x, margin_x = _edges(grey, xs, ys)
    level, middle_y, margin_y = (part.T for part in _edges(grey.T, ys, xs))
    sides = upright[:, 1:].astype(int) + upright[:, :-1] + level[1:] + level[:-1]
    evidence: Floats = _BY_SIDES[sides]
    # Some boards draw no lines between opened cells, which are then blank or hold a centred glyph.
    margin = np.maximum(margin_x, margin_y)
    blank = (np.maximum(middle_x, middle_y) < 4) & (margin < 4)
    glyph = np.minimum(middle_x, middle_y) > 8 + 3 * margin
    evidence[blank & (sides < 3)] = -0.15
    evidence[glyph & (sides < 4)] = 0.7
    return evidence


def best_rectangle(evidence: Floats) -> tuple[float, int, int, int, int]:
    """The greatest sum of any rectangle, then its top, bottom, left and right, ends excluded."""
    sums = np.pad(evidence.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    best = (0.0, 0, 0, 0, 0)
    for top in range(len(evidence)):
        bands = sums[top + 1 :] - sums[top]
        gains = bands - np.minimum.accumulate(bands, axis=1)
        row, right = divmod(int(gains.argmax()), gains.shape[1])
        if gains[row, right] > best[0]:
            left = int(bands[row, : right + 1].argmin())
            best = (float(gains[row, right]), top, top + 1 + row, left, right)
    return best


def _edges(
    grey: Grey, xs: NDArray[np.float64], ys: NDArray[np.float64]
) -> tuple[NDArray[np.bool_], Floats, Floats]:
    """Which upright sides are drawn, and each cell's contrast in its middle and at its margins."""
    pitch_x, pitch_y = xs[1] - xs[0], ys[1] - ys[0]
    heights = ys[:-1, None] + pitch_y * np.linspace(0.18, 0.82, 9)
    lines = grey[heights.astype(int).clip(0, len(grey) - 1)].astype(np.float32, order="C")
    steps = np.zeros_like(lines)
    steps[..., 1:-1] = lines[..., 2:] - lines[..., :-2]
    # A side is a step of one sign in each third of its length. Noise and text change sign.
    thirds = steps.reshape(len(steps), 3, 3, -1).mean(axis=2)
    straight = np.maximum(thirds.min(axis=1), -thirds.max(axis=1)).clip(0)
    straight *= straight > 0.3 * np.abs(thirds).max(axis=1)
    reach = max(round(0.12 * pitch_x), 1)
    near = np.round(xs).astype(int)[:, None] + np.arange(-reach - 1, reach + 1)
    drawn = straight.take(near, axis=1, mode="clip").max(axis=2) >= _FAINTEST_LINE
    at_border = (xs < reach) | (xs > grey.shape[1] - reach)
    drawn[:, at_border] = True

    def contrast(fractions: NDArray[np.float64]) -> Floats:
        # The fractions are not the last axis, since NumPy reduces a short last axis slowly.
        columns = (xs[:-1] + pitch_x * fractions[:, None]).astype(int)
        samples = lines.take(columns, axis=2, mode="clip")
        spread: Floats = np.ptp(samples, axis=2).mean(axis=1)
        return spread

    return drawn, contrast(np.linspace(0.2, 0.8, 9)), contrast(np.array([0.13, 0.87]))
