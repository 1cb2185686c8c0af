"""Reads a Minesweeper position from a screenshot of any program."""

from sapper.minesweeper.screenshot.result import Reading, ScreenshotError

__all__ = ["Reading", "ScreenshotError", "read_screenshot"]


def read_screenshot(data: bytes) -> Reading:
    """The board in a PNG, JPEG or WebP file. Raises ScreenshotError, which is a ValueError."""
    # Imported here, so that `limits` can be used without loading Pillow and NumPy.
    from sapper.minesweeper.screenshot.reading import read_picture

    return read_picture(data)
