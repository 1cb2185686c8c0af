"""Cuts a picture into the cells of a grid, each scaled to the size that the network reads."""

from __future__ import annotations

import math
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
    x, y = math.floor(grid.left), math.floor(grid.top)
    right, bottom = int(grid.left + width) + 2, int(grid.top + height) + 2
    board = pixels[max(y, 0) : bottom, max(x, 0) : right]
    beyond = np.maximum([(-y, bottom - len(pixels)), (-x, right - pixels.shape[1]), (0, 0)], 0)
    if beyond.any():
        board = np.pad(board, beyond, mode="edge")
    left, top = grid.left - x, grid.top - y
    scaled = Image.fromarray(board).resize(
        (grid.cols * SIZE, grid.rows * SIZE),
        Image.Resampling.BILINEAR,
        box=(left, top, left + width, top + height),
    )
    cells = np.asarray(scaled).reshape(grid.rows, SIZE, grid.cols, SIZE, 3)
    return np.ascontiguousarray(cells.swapaxes(1, 2))
