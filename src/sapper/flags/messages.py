"""What a Flags page is sent. A list with two entries is by seat."""

from typing_extensions import TypedDict

from sapper.core.game import Seat
from sapper.core.grid import Rows, Square
from sapper.flags import events as ev

Command = ev.Command
Corners = tuple[Square, Square]


class LastMove(TypedDict):
    bomb: bool
    corners: Corners
    """The top left and the bottom right of the area."""
    opened: int
    found: int


class Table(TypedDict):
    """The part of the view that changes."""

    rows: Rows
    scores: list[int]
    bombs: list[bool]
    no_bomb: list[str | None]
    """Why each seat could not drop its bomb if it were to move."""
    last: list[LastMove | None]
    mover: Seat
    turn: int
    """The number that a command must quote."""
    winner: Seat | None


class Reach(TypedDict):
    """The first and last line under a bomb aimed at each line, so that a page needs no rule."""

    rows: list[tuple[int, int]]
    cols: list[tuple[int, int]]


class View(Table):
    width: int
    height: int
    mines: int
    goal: int
    reach: Reach


class Shown(TypedDict):
    """An event to animate, with the table after it."""

    kind: str
    seat: Seat
    table: Table
