"""What a Minesweeper player can ask for, and what can happen.

Events are stored under their class and field names: add to them, but never rename one.
"""

from dataclasses import dataclass
from typing import Literal

from sapper.grid import Run, Square
from sapper.minesweeper.sizes import parse_size

FirstClick = Literal["safe", "opening"]
Marking = Literal["H", "F", "?"]
Reason = Literal["file", "custom", "opening", "restart", "undo", "pause", "hint"]


@dataclass(frozen=True, slots=True)
class Options:
    size: str = "beginner"
    first_click: FirstClick = "safe"
    undo: bool = True
    no_guess: bool = False

    def __post_init__(self) -> None:
        parse_size(self.size)


@dataclass(frozen=True, slots=True)
class Open:
    square: Square


@dataclass(frozen=True, slots=True)
class Chord:
    square: Square


@dataclass(frozen=True, slots=True)
class Mark:
    """Names the mark that it wants, so that a page can draw it before the answer comes."""

    square: Square
    mark: Marking


@dataclass(frozen=True, slots=True)
class Pause:
    pass


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class Undo:
    pass


@dataclass(frozen=True, slots=True)
class GiveUp:
    """Ends the game and shows the mines."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """Ends the game and shows nothing. If a mine has gone off in it, this is giving up."""


@dataclass(frozen=True, slots=True)
class AskHelp:
    """Gives up the game's ranking, which is the price of a hint or the chances."""


Command = Open | Chord | Mark | Pause | Resume | Undo | GiveUp | Abandon | AskHelp


@dataclass(frozen=True, slots=True)
class Started:
    width: int
    height: int
    mines: int
    first_click: FirstClick
    undo: bool
    secret: str
    no_guess: bool = False


@dataclass(frozen=True, slots=True)
class Imported:
    """The game was read from a replay file. Its program, name and mode are the file's own word."""

    program: str
    name: str
    digest: str
    """The SHA-256 of the file."""
    mode: str = "classic"
    """Anything else, such as "known layout", is no classic score."""


@dataclass(frozen=True, slots=True)
class DealOrdered:
    """The first click of a no-guess game. It opens once a layout has been found."""

    first: Square


@dataclass(frozen=True, slots=True)
class DealRefused:
    reason: str


@dataclass(frozen=True, slots=True)
class Dealt:
    mines: tuple[Square, ...]
    first: Square
    cramped: bool = False
    """An opening was asked for, but the mines left no room for one."""


@dataclass(frozen=True, slots=True)
class Clicked:
    """Every click is kept, wasted ones too, because efficiency counts them."""

    button: Literal["left", "right", "chord"]
    square: Square


@dataclass(frozen=True, slots=True)
class Opened:
    runs: tuple[Run, ...]


@dataclass(frozen=True, slots=True)
class Marked:
    square: Square
    mark: Marking


@dataclass(frozen=True, slots=True)
class Exploded:
    squares: tuple[Square, ...]


@dataclass(frozen=True, slots=True)
class Undone:
    """The fatal move is taken back, and these squares look as they did before it."""

    runs: tuple[Run, ...]


@dataclass(frozen=True, slots=True)
class ClockStarted:
    at_ms: int


@dataclass(frozen=True, slots=True)
class ClockStopped:
    at_ms: int


@dataclass(frozen=True, slots=True)
class Paused:
    pass


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class Unranked:
    reason: Reason


@dataclass(frozen=True, slots=True)
class Ended:
    outcome: Literal["won", "lost", "abandoned"]


Event = (
    Started
    | Imported
    | DealOrdered
    | DealRefused
    | Dealt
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
