"""The steps from a picture's bytes to a position."""

from sapper.minesweeper.screenshot.decode import decode
from sapper.minesweeper.screenshot.result import Reading, ScreenshotError


def read_picture(data: bytes) -> Reading:
    decode(data)
    raise ScreenshotError("No Minesweeper board was found in this picture.")
