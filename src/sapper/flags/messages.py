"""What a Flags page is sent. A list with two entries is by seat."""

from typing import Literal

from typing_extensions import TypedDict

from sapper.core.game import Seat
from sapper.core.grid import Rows, Square
from sapper.flags import events as ev

Command = ev.Command
Corners = tuple[Square, Square]
Mistake = Literal["missed_mine", "gave_mines", "wasted_bomb", "missed_bomb", "weaker_square"]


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


class Move(TypedDict):
    """A square to open or, for a bomb, the centre of its area."""

    row: int
    col: int
    bomb: bool


class Hint(TypedDict):
    turn: int
    """Tells a page whether the game has moved on since."""
    move: Move
    corners: Corners
    """The top left and the bottom right of what the move opens."""
    words: str


class Chances(TypedDict):
    turn: int
    chances: list[list[float]]
    """The chance of a mine on each square, by row. It is 1 on a found mine, and 0 on a number."""
    winning: float
    """Blue's chance of winning."""


class Choice(TypedDict):
    move: Move
    corners: Corners
    """The top left and the bottom right of what the move opens."""
    mines: float
    """The mines that it can expect to find. For one square, that is the chance of a mine."""
    chance: float
    """Blue's chance of winning with this move, before it is known what the move shows."""


class ReviewStep(TypedDict):
    table: Table
    """The board before the move."""
    seat: Seat
    chance: float
    """Blue's chance of winning before the move, which is that of the best move."""
    best: Choice
    played: Choice
    loss: float
    """The chance of winning that the seat gave up against the best move, from 0 to 1."""
    mistake: Mistake | None
    """Null unless the loss is large enough to count."""
    words: str
    """Why the best move is best."""


class TriedMove(TypedDict):
    """A move that a player tried at a step of the review."""

    choice: Choice
    loss: float
    slip: bool
    """The loss is large enough to count as a mistake."""


class ReviewEnd(TypedDict):
    table: Table
    chance: float
    """1 if blue won, and 0 if amber did."""


class Forfeit(TypedDict):
    """A resignation, a timeout or an absence."""

    seat: Seat
    chance: float
    """Blue's chance of winning just before it."""


class Review(TypedDict):
    """Blue's result is `start + luck - lost[0] + lost[1]`, plus the change at any forfeit."""

    steps: list[ReviewStep]
    """One for each move, except those inherited from another game."""
    end: ReviewEnd
    start: float
    """Blue's chance of winning before the first move."""
    luck: float
    """What the squares showed added this much to blue's chance."""
    lost: list[float]
    """The sum of each seat's losses."""
    forfeit: Forfeit | None
    worst: list[list[int]]
    """The indices of the steps with each seat's largest mistakes, largest first."""
