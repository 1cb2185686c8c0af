"""Cuts a picture into the cells of a grid, each scaled to the size that the network reads."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image

if TYPE_CHECKING:
    from sapper.minesweeper.screenshot.grid import Grid

SIZE = 24
"""The side of a cut cell, in pixels."""


def cut(pixels: NDArray[np.uint8], grid: Grid) -> NDArray[np.uint8]:
    """Return rows × cols × SIZE × SIZE × 3. Beyond the picture, its edge pixels repeat."""
    width, height = grid.cols * grid.pitch_x, grid.rows * grid.pitch_y
    xs = np.arange(int(np.floor(grid.left)), int(grid.left + width) + 2)
    ys = np.arange(int(np.floor(grid.top)), int(grid.top + height) + 2)
    board = pixels.take(ys, axis=0, mode="clip").take(xs, axis=1, mode="clip")
    left, top = grid.left - int(xs[0]), grid.top - int(ys[0])
    scaled = Image.fromarray(board).resize(
        (grid.cols * SIZE, grid.rows * SIZE),
        Image.Resampling.BILINEAR,
        box=(left, top, left + width, top + height),
    )
    cells = np.asarray(scaled).reshape(grid.rows, SIZE, grid.cols, SIZE, 3)
    return np.ascontiguousarray(cells.swapaxes(1, 2))
