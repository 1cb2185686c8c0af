"""Chooses the board among a picture's grids, by what the network sees in their cells."""

import numpy as np
from numpy.typing import NDArray

from sapper.minesweeper.screenshot.cells import cut
from sapper.minesweeper.screenshot.grid import MIN_SIDE, Grid, find_grids
from sapper.minesweeper.screenshot.network import CLASSES, classify

_OTHER = CLASSES.index("other")
_GLYPHS = CLASSES.index("covered")
_SAMPLE = 96


def find_board(pixels: NDArray[np.uint8]) -> Grid | None:
    """The grid that is most like a Minesweeper board, or None if none is."""
    best, board = 0.0, None
    for grid in find_grids(pixels):
        # A likeness is at most 1, so most grids lose by their shape alone and are never cut.
        shape = _shape_score(grid)
        if shape > best and (score := shape * _likeness(pixels, grid)) > best:
            best, board = score, grid
    return board and _without_panel(pixels, board)


def _without_panel(pixels: NDArray[np.uint8], grid: Grid) -> Grid:
    """Drops a top row that has colours of its own and few numbers, which is the counters' panel."""
    if grid.rows <= MIN_SIDE:
        return grid
    cells = cut(pixels, grid)
    colours = np.median(cells[:, :, ::3, ::3], axis=(2, 3))
    apart = np.abs(colours[0, :, None] - colours[1:].reshape(-1, 3)).max(axis=2).min(axis=1)
    if (apart > 25).mean() < 0.8:
        return grid
    numbers = classify(cells[0]).argmax(axis=1) < CLASSES.index("flag")
    return grid.part(1, grid.rows, 0, grid.cols) if numbers.mean() < 0.5 else grid


def _shape_score(grid: Grid) -> float:
    # Bevels cut at a wrong pitch pass for glyphs, so a grid of square cells is much preferred.
    squareness = min(grid.pitch_x, grid.pitch_y) / max(grid.pitch_x, grid.pitch_y)
    return float(squareness**6 * (grid.rows * grid.cols) ** 0.5)


def _likeness(pixels: NDArray[np.uint8], grid: Grid) -> float:
    count = grid.rows * grid.cols
    chosen = np.random.default_rng(0).permutation(count)[:_SAMPLE]
    cells = cut(pixels, grid)
    seen = classify(cells[chosen // grid.cols, chosen % grid.cols])
    other = float(seen[:, _OTHER].mean())
    glyphs = float(seen[:, :_GLYPHS].sum(axis=1).mean())
    return (1 - 2 * other) * (0.3 + min(glyphs, 0.2) * 3.5)
