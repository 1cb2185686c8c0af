"""Chooses the board among a picture's grids, by what the network sees in their cells."""

import numpy as np
from numpy.typing import NDArray

from sapper.minesweeper.screenshot.cells import cut
from sapper.minesweeper.screenshot.grid import Grid, find_grids
from sapper.minesweeper.screenshot.network import CLASSES, classify

_OTHER = CLASSES.index("other")
_GLYPHS = CLASSES.index("covered")
_SAMPLE = 96


def find_board(pixels: NDArray[np.uint8]) -> Grid | None:
    """The grid that is most like a Minesweeper board, or None if none is."""
    scored = [(_likeness(pixels, grid), grid) for grid in find_grids(pixels)]
    score, grid = max(scored, key=lambda pair: pair[0], default=(0, None))
    return grid if score > 0 else None


def _likeness(pixels: NDArray[np.uint8], grid: Grid) -> float:
    count = grid.rows * grid.cols
    chosen = np.random.default_rng(0).permutation(count)[:_SAMPLE]
    cells = cut(pixels, grid)
    seen = classify(cells[chosen // grid.cols, chosen % grid.cols])
    other = float(seen[:, _OTHER].mean())
    glyphs = float(seen[:, :_GLYPHS].sum(axis=1).mean())
    return float(count**0.5 * (1 - 2 * other) * (0.3 + min(glyphs, 0.2) * 3.5))
