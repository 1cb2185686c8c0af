"""The steps from a picture's bytes to a position."""

import numpy as np

from sapper.minesweeper.screenshot.cells import cut
from sapper.minesweeper.screenshot.decode import decode
from sapper.minesweeper.screenshot.grid import find_grids
from sapper.minesweeper.screenshot.interpret import interpret
from sapper.minesweeper.screenshot.network import classify
from sapper.minesweeper.screenshot.result import Reading, ScreenshotError

_GRIDS_TRIED = 3


def read_picture(data: bytes) -> Reading:
    pixels = decode(data)
    height, width = pixels.shape[:2]
    for grid in find_grids(pixels)[:_GRIDS_TRIED]:
        cells = cut(pixels, grid)
        if found := interpret(cells, classify(cells)):
            right, bottom = (
                grid.left + grid.cols * grid.pitch_x,
                grid.top + grid.rows * grid.pitch_y,
            )
            box = (
                max(round(grid.left), 0),
                max(round(grid.top), 0),
                min(round(right), width),
                min(round(bottom), height),
            )
            doubts = tuple((row, col) for row, col in np.argwhere(found.doubts).tolist())
            return Reading(found.rows, doubts, box)
    raise ScreenshotError(
        "No Minesweeper board was found in this picture. "
        "Try a screenshot that shows the whole board, with nothing over it."
    )
