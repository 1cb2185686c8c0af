"""What reading a screenshot returns or raises."""

from dataclasses import dataclass


class ScreenshotError(ValueError):
    """The picture cannot be read. The message is a sentence for the player."""


@dataclass(frozen=True, slots=True)
class Reading:
    rows: tuple[str, ...]
    """0 to 8 for an opened square, H for a covered one, F for a flag and * for a shown mine."""
    doubtful: tuple[tuple[int, int], ...]
    """The (row, column) of each square that a person should check, counted from 0."""
    box: tuple[int, int, int, int]
    """The board's left, top, right and bottom, in pixels of the picture as a browser shows it."""
