"""The steps from a picture's bytes to a position."""

import numpy as np

from sapper.core.i18n import msgid, tr, trn
from sapper.minesweeper.screenshot.board import find_board
from sapper.minesweeper.screenshot.cells import cut
from sapper.minesweeper.screenshot.decode import decode
from sapper.minesweeper.screenshot.interpret import interpret
from sapper.minesweeper.screenshot.network import classify
from sapper.minesweeper.screenshot.result import Reading, ScreenshotError
from sapper.minesweeper.sizes import MAX_SIDE

_NO_BOARD = msgid(
    "No Minesweeper board was found in this picture. Try a screenshot that "
    "shows the whole board, with nothing over it."
)


def read_picture(data: bytes) -> Reading:
    pixels = decode(data)
    if (grid := find_board(pixels)) is None:
        raise ScreenshotError(tr(_NO_BOARD))
    if max(grid.rows, grid.cols) > MAX_SIDE:
        raise ScreenshotError(
            trn(
                "A board can have at most {count} square on a side, and the grid in this "
                "picture is {width}×{height}.",
                "A board can have at most {count} squares on a side, and the grid in this "
                "picture is {width}×{height}.",
                MAX_SIDE,
                width=grid.cols,
                height=grid.rows,
            )
        )
    cells = cut(pixels, grid)
    if (found := interpret(cells, classify(cells))) is None:
        raise ScreenshotError(tr(_NO_BOARD))
    height, width = pixels.shape[:2]
    left, top = max(round(grid.left), 0), max(round(grid.top), 0)
    right, bottom = min(round(grid.right), width), min(round(grid.bottom), height)
    doubts = tuple((row, col) for row, col in np.argwhere(found.doubts).tolist())
    return Reading(found.rows, doubts, (left, top, right, bottom))
