from sapper.core.grid import Square


class ImpossibleError(ValueError):
    """No layout fits the position. `square` is a number that cannot be met, if one is to blame."""

    def __init__(self, reason: str, square: Square | None = None) -> None:
        super().__init__(reason)
        self.square = square


class TooHardError(ValueError):
    """Counting the position exactly would pass the work budget."""


class NoLayoutError(ValueError):
    """No layout that needs no guess was found. The message is shown to the player."""
