"""What a Minefield page is sent. Every chance here is south's chance of winning."""

from typing import Literal

from typing_extensions import TypedDict

from sapper.core.grid import Square
from sapper.minefield import events as ev
from sapper.minefield.position import Origin, Side, Target

Command = ev.Command
Place = Square | Literal["home", "off"]


class SquaresBySide(TypedDict):
    south: list[Square]
    north: list[Square]


class NumberBySide(TypedDict):
    south: float
    north: float


class Position(TypedDict):
    board: list[list[int]]
    frozen: list[Square]
    markers: SquaresBySide
    home: NumberBySide
    off: NumberBySide
    first: Side
    turn: Side
    dice: list[int]
    goal: int


class Die(TypedDict):
    face: int
    active: bool
    rerolled: bool
    missed: bool
    """It was set aside, though it would have a move by now. A page explains that."""


class Path(TypedDict):
    origin: Origin
    target: Target


class Move(Path):
    """A legal move."""

    captures: bool
    gains: bool


class Seal(TypedDict):
    """The server's commitment to its seed, and the players' values that are mixed into it."""

    hash: str
    stirs: tuple[str, ...]
    stirs_due: int


class PublicTable(TypedDict):
    """The board and the dice, as they follow from the log alone."""

    position: Position
    dice: list[Die]
    moves: list[Move]
    detonator: int | None
    craters: tuple[Square, ...]
    round: int
    turn: int
    """The number that a command must quote."""
    winner: Side | None


class Cue(TypedDict):
    """The one choice that the guided game takes next."""

    move: Path | None
    """Null for ending the turn."""
    words: str


class Table(PublicTable):
    tutorial: bool
    """Whether this is the guided game, whose dice are set and owe nothing to the seal."""
    cue: Cue | None
    seal: Seal
    seed: str | None
    """Revealed when the game is over."""


class Moved(Path):
    """The stored event, and what a page needs to describe it."""

    kind: Literal["moved"]
    side: Side
    slot: int
    face: int
    sent_to: Origin | None
    gain: int
    """The rows that the marker gained."""
    shifted: bool
    """The captured marker was on its entry row already, and only moved along it."""


# An event's class stands for its JSON: its fields and its kind.
LogEntry = (
    ev.Stirred
    | ev.Laid
    | ev.Rolled
    | ev.SetAside
    | Moved
    | ev.Rerolled
    | ev.TurnEnded
    | ev.Detonated
    | ev.Refilled
    | ev.Won
)


class TableAfter(TypedDict):
    """A shown event is a LogEntry with this key added."""

    table: Table


class View(Table):
    log: list[LogEntry]
    """It leaves out the stirs, which are in the seal."""
    inherited: int
    """How many entries of the log come from the game that this one is played on from."""


class Choice(TypedDict):
    move: Path | None
    """Null for ending the turn."""
    chance: float


class Hint(TypedDict):
    turn: int
    """Tells a page whether the game has moved on since."""
    choices: list[Choice]
    """Best first."""


class Chance(TypedDict):
    turn: int
    chance: float


class ReviewStep(TypedDict):
    table: PublicTable
    told: int
    """How many entries of the log come before this step."""
    chance: float


class RatedChoice(Choice):
    loss: float
    """The chance of winning that it gives up against the best choice."""
    slip: bool
    """The loss is large enough to count as a mistake."""


class RatedStep(ReviewStep):
    """A step at which a side made a choice."""

    side: Side
    best: Choice
    played: Choice
    choices: list[RatedChoice]
    """All that the side could have done, best first."""
    loss: float
    slip: bool
    """The loss is large enough to count as a mistake."""


class Forfeit(TypedDict):
    side: Side
    chance: float | None
    """Null if the board had not been rolled."""


class WorstSteps(TypedDict):
    """The indices of the steps with each side's largest mistakes, largest first."""

    south: list[int]
    north: list[int]


class Review(TypedDict):
    steps: list[RatedStep | ReviewStep]
    """Each choice, and then the end of the game."""
    luck: float
    forfeit: Forfeit | None
    lost: NumberBySide
    worst: WorstSteps
