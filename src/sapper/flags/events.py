"""The options, commands and events of Flags."""

from dataclasses import dataclass

from sapper.core.codec import tagged
from sapper.core.game import Seat
from sapper.core.grid import Run, Square
from sapper.flags.position import Move

CLAIMS = "AB"
"""The mark of a found mine, by seat."""


@dataclass(frozen=True, slots=True)
class Options:
    """Flags has none: the board's size and its number of mines are fixed."""


@tagged("open")
class Open:
    square: Square


@tagged("bomb")
class Bomb:
    square: Square
    """The centre of the area."""


Command = Open | Bomb


def command_for(move: Move) -> Command:
    return (Bomb if move.bomb else Open)((move.row, move.col))


@tagged("started")
class Started:
    width: int
    height: int
    mines: tuple[Square, ...]
    goal: int
    secret: str
    inherited: int | None = None
    """In a game that is played on from another, how many of the next moves are copied from it."""


@tagged("opened")
class Opened:
    seat: Seat
    square: Square
    runs: tuple[Run, ...]
    next_seat: Seat


@tagged("bombed")
class Bombed:
    seat: Seat
    corners: tuple[Square, Square]
    """The top left and the bottom right of the area."""
    runs: tuple[Run, ...]
    next_seat: Seat


@tagged("won")
class Won:
    seat: Seat


Event = Started | Opened | Bombed | Won
