"""What a Flags player can ask for, and what can happen.

Events are stored under their class and field names: add to them, but never rename one.
"""

from dataclasses import dataclass

from sapper.game import Seat
from sapper.grid import Run, Square

CLAIMS = "AB"
"""The mark of a found mine, by seat."""


@dataclass(frozen=True, slots=True)
class Options:
    """Every game of Flags is played on the same field."""


@dataclass(frozen=True, slots=True)
class Open:
    square: Square


@dataclass(frozen=True, slots=True)
class Bomb:
    square: Square
    """The centre of the area."""


Command = Open | Bomb


@dataclass(frozen=True, slots=True)
class Started:
    width: int
    height: int
    mines: tuple[Square, ...]
    goal: int
    secret: str


@dataclass(frozen=True, slots=True)
class Opened:
    seat: Seat
    square: Square
    runs: tuple[Run, ...]
    next_seat: Seat


@dataclass(frozen=True, slots=True)
class Bombed:
    seat: Seat
    corners: tuple[Square, Square]
    """The top left and the bottom right of the area."""
    runs: tuple[Run, ...]
    next_seat: Seat


@dataclass(frozen=True, slots=True)
class Won:
    seat: Seat


Event = Started | Opened | Bombed | Won
