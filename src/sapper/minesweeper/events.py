"""Minesweeper's options, commands and events."""

from dataclasses import dataclass
from typing import Literal

from sapper.core.codec import tagged
from sapper.core.grid import Run, Square
from sapper.core.scores import CodedReason
from sapper.minesweeper.sizes import parse_size
from sapper.solver.grades import Grade, check_grade

FirstClick = Literal["safe", "opening"]
Button = Literal["left", "right", "chord"]
Marking = Literal["H", "F", "?"]
UnrankedReason = Literal[
    "file",
    "custom",
    "opening",
    "restart",
    "undo",
    "pause",
    "hint",
    "race",
    "daily",
    "late",
    "shared",
]
ContestType = Literal["race", "daily"]


@dataclass(frozen=True, slots=True)
class Options:
    size: str = "beginner"
    first_click: FirstClick = "safe"
    undo: bool = True
    no_guess: bool = False
    grade: Grade | None = None

    def __post_init__(self) -> None:
        parse_size(self.size)
        check_grade(self.grade, self.no_guess)


@tagged("open")
class Open:
    square: Square


@tagged("chord")
class Chord:
    square: Square


@tagged("mark")
class Mark:
    """Names the mark that it wants, so that a page can draw it before the answer comes."""

    square: Square
    mark: Marking


@tagged("pause")
class Pause:
    pass


@tagged("resume")
class Resume:
    pass


@tagged("undo")
class Undo:
    pass


@tagged("give_up")
class GiveUp:
    """Ends the game and shows the mines."""


@tagged("abandon")
class Abandon:
    """Ends the game and shows nothing. If a mine has gone off in it, this is giving up."""


@tagged("ask_help")
class AskHelp:
    """Makes the game unranked. It is stored before a hint or the chances are shown."""


Command = Open | Chord | Mark | Pause | Resume | Undo | GiveUp | Abandon | AskHelp


@tagged("started")
class Started:
    width: int
    height: int
    mines: int
    first_click: FirstClick
    undo: bool
    secret: str
    no_guess: bool = False
    grade: Grade | None = None


@tagged("imported")
class Imported:
    """The game was read from a replay file. Nothing checks its program, name and mode."""

    program: str
    name: str
    digest: str
    """The SHA-256 of the file."""
    mode: str = "classic"
    """Anything else, such as "known layout", is no classic score."""
    played_ms: int | None = None
    """When it began, if the file gave a date that had passed."""


@tagged("deal_ordered")
class DealOrdered:
    """The first click of a no-guess game. It opens once a layout has been found."""

    first: Square


@tagged("deal_refused")
class DealRefused:
    reason: CodedReason


@tagged("dealt")
class Dealt:
    mines: tuple[Square, ...]
    first: Square
    cramped: bool = False
    """An opening was asked for, but the mines left no room for one."""


@tagged("contest")
class Contest:
    """The game is one of many on the same layout, in a round of a race or on a daily board."""

    type: ContestType
    id: str
    """The race's id, or the day as YYYY-MM-DD."""
    starts_ms: int
    ends_ms: int
    """After this a race takes no move, and a daily game goes on but is late."""
    sudden_death: bool = False


@tagged("frozen")
class Frozen:
    """In a contest, the game goes on after a mine, but takes no click until this time."""

    until_ms: int


@tagged("clicked")
class Clicked:
    """Every click is kept, wasted ones too, because efficiency counts them."""

    button: Button
    square: Square


@tagged("opened")
class Opened:
    runs: tuple[Run, ...]


@tagged("marked")
class Marked:
    square: Square
    mark: Marking


@tagged("exploded")
class Exploded:
    squares: tuple[Square, ...]


@tagged("undone")
class Undone:
    """The fatal move is taken back, and these squares look as they did before it."""

    runs: tuple[Run, ...]


@tagged("clock_started")
class ClockStarted:
    at_ms: int


@tagged("clock_stopped")
class ClockStopped:
    at_ms: int


@tagged("paused")
class Paused:
    pass


@tagged("resumed")
class Resumed:
    pass


@tagged("unranked")
class Unranked:
    reason: UnrankedReason


@tagged("ended")
class Ended:
    outcome: Literal["won", "lost", "abandoned"]


Event = (
    Started
    | Imported
    | DealOrdered
    | DealRefused
    | Dealt
    | Contest
    | Frozen
    | Clicked
    | Opened
    | Marked
    | Exploded
    | Undone
    | ClockStarted
    | ClockStopped
    | Paused
    | Resumed
    | Unranked
    | Ended
)
