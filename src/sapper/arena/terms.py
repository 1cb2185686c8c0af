"""The types that the arena shares with each game's `arena.py`."""

from dataclasses import dataclass
from typing import Protocol


class ArenaError(ValueError):
    """The games cannot be played, or a player failed. The message is one sentence."""


@dataclass(frozen=True, slots=True)
class Terms:
    """Who plays, and on what. Whatever is left out takes the game's default."""

    players: tuple[str, ...] = ()
    size: str | None = None
    opening: bool = False


class PlayGame(Protocol):
    """Plays one game, and says whether the first player won. It must be picklable.

    All chance must follow from `seed`. With two seats, `number` says whose turn it is to start.
    """

    def __call__(self, number: int, seed: int) -> bool: ...
