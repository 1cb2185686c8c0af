"""Which cells look alike, and what a blank cell's background says about it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sapper.minesweeper.screenshot.logic import Floats, Mask

Indices = NDArray[np.intp]

_SIDE = 12
_MAX_LOOKS = 150
_GLYPH_SCALE = 0.55
"""The distance at which two glyphs are no longer alike, as a share of their ink."""
_BLANK_SCALE = 14.0
"""The same for two blanks, in levels of 255."""
_SAME = 0.2
"""Cells nearer than this share of the scale have one look."""


@dataclass(frozen=True, slots=True)
class Looks:
    """Each array has a row for each cell."""

    features: Floats
    """Cells of one sort, blank or not, are alike if their features are less than 1 apart."""
    frames: Floats
    """The same for the part of a cell that a glyph leaves free."""
    ink: Floats
    """How far the middle of the cell strays from its background, in levels of 255."""
    backgrounds: Floats


def measure(cells: NDArray[np.uint8], blank: Mask) -> Looks:
    count, side = cells.shape[:2]
    # Shrinking with a blur hides compression noise, and shifts of under a pixel.
    centres = (np.arange(_SIDE) + 0.5) * side / _SIDE - 0.5
    shrink = np.exp(-0.5 * ((np.arange(side) - centres[:, None]) / (0.6 * side / _SIDE)) ** 2)
    shrink = (shrink / shrink.sum(1, keepdims=True)).astype(np.float32)
    small = shrink @ cells.transpose(0, 3, 1, 2).astype(np.float32) @ shrink.T
    steps = np.minimum(np.arange(_SIDE), np.arange(_SIDE)[::-1])
    depth = np.minimum.outer(steps, steps)
    backgrounds = np.median(small[:, :, (depth == 1) | (depth == 2)], axis=2)
    middle = (small[:, :, depth >= 2] - backgrounds[:, :, None]).reshape(count, -1)
    ink = np.sqrt((middle**2).mean(1))
    features = _per_value(small.reshape(count, -1)) / _BLANK_SCALE
    features[~blank] = 0
    glyphs = _per_value(middle / (ink[:, None] + 2)) / _GLYPH_SCALE
    features[~blank, : glyphs.shape[1]] = glyphs[~blank]
    frames = _per_value(small[:, :, depth <= 1].reshape(count, -1)) / _BLANK_SCALE
    return Looks(features, frames, ink, backgrounds)


def distances(some: Floats, others: Floats) -> Floats:
    squares = (some**2).sum(1)[:, None] + (others**2).sum(1) - 2 * some @ others.T
    result: Floats = np.sqrt(np.maximum(squares, 0))
    return result


def group(features: Floats) -> Indices:
    """Numbers the looks by farthest-point clustering, which keeps a rare look apart."""
    features = features - features.mean(0)
    norms = (features**2).sum(1)
    nearest = np.full(len(features), np.inf)
    looks = np.zeros(len(features), np.intp)
    for look in range(_MAX_LOOKS):
        leader = nearest.argmax()
        if nearest[leader] < _SAME**2:
            break
        squares = norms + norms[leader] - 2 * (features @ features[leader])
        looks[squares < nearest] = look
        nearest = np.minimum(nearest, squares)
    return looks


def spanning_tree(apart: Floats) -> list[tuple[float, int, int]]:
    """The minimum spanning tree's edges as (length, end, end), shortest first, by Prim's method."""
    nearest, source = np.full(len(apart), np.inf), np.zeros(len(apart), np.intp)
    outside = np.ones(len(apart), np.bool_)
    edges, last = [], 0
    for _ in range(len(apart) - 1):
        outside[last], nearest[last] = False, np.inf
        closer = outside & (apart[last] < nearest)
        nearest[closer], source[closer] = apart[last, closer], last
        last = int(nearest.argmin())
        edges.append((float(nearest[last]), int(source[last]), last))
    return sorted(edges)


def regions(mask: Mask) -> Indices:
    """Gives the squares of each connected part of the mask one number, and the rest -1."""
    rows, cols = mask.shape
    waiting = {(int(row), int(col)) for row, col in np.argwhere(mask)}
    numbers = np.full((rows, cols), -1, np.intp)
    while waiting:
        number, stack = len(waiting), [waiting.pop()]
        while stack:
            row, col = stack.pop()
            numbers[row, col] = number
            found = waiting.intersection((row + i, col + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
            waiting -= found
            stack += found
    return numbers


def resemblance(frames: Floats, examples: Floats) -> Floats:
    """Log odds that each frame is of the same sort as the examples, or 0 if there are none."""
    if not len(examples):
        return np.zeros(len(frames), np.float32)
    nearest = distances(frames, examples[:: 1 + len(examples) // 200]).min(1)
    odds: Floats = np.clip(-np.log(nearest + 0.2), -0.5, 1.5)
    return odds


def _per_value(rows: Floats) -> Floats:
    """Scales rows so that the distance between two is their root mean square difference."""
    return rows / np.float32(rows.shape[1] ** 0.5)
