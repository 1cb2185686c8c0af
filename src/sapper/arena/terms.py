"""The types that the arena shares with each game's `arena.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol


class ArenaError(ValueError):
    """The games cannot be played, or a player failed. The message is one sentence."""


class NamedFunction(str):
    """The name `module:function`, with the function attached, as it may not be importable."""

    function: Callable[..., Any]


@dataclass(frozen=True, slots=True)
class Terms:
    """Who plays, and on what. Whatever is left out takes the game's default."""

    players: tuple[str | Callable[..., Any], ...] = ()
    size: str | None = None
    opening: bool = False


def player_names(terms: Terms) -> tuple[str, ...]:
    """Every player as a name. A user's player has a colon, and `user_players.load` finds it."""
    if not isinstance(terms, Terms):
        raise ArenaError("Give the players in Terms, such as Terms(('expert',)).")
    if isinstance(terms.players, str) or callable(terms.players):
        raise ArenaError("Give the players as a tuple, such as ('expert',).")
    return tuple(map(_name, terms.players))


def _name(player: str | Callable[..., Any]) -> str:
    if isinstance(player, str):
        return player
    if not callable(player):
        raise ArenaError(f"A player is a name or a function, not {type(player).__name__}.")
    named = player if hasattr(player, "__name__") else type(player)
    name = NamedFunction(f"{getattr(named, '__module__', None) or '__main__'}:{named.__name__}")
    name.function = player
    return name


Watch = Callable[[Any], None]
"""Is given the game's `Game` before the first move, and again after each move."""


class PlayGame(Protocol):
    """Plays one game, and says whether the first player won. It must be picklable.

    All chance must follow from `seed`. With two seats, `number` says whose turn it is to start.
    Only `arena.replay` gives `watch`, and it copies what it is shown.
    """

    def __call__(self, number: int, seed: int, watch: Watch | None = None) -> bool: ...
