"""What a player of a puzzle can ask for, and what is stored."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from sapper.core.codec import tagged
from sapper.core.grid import Rows, Run, Square
from sapper.puzzles.puzzle import Difficulty, KindName, parse_size

PLACED, RULED_OUT = "*", "x"


@dataclass(frozen=True, slots=True)
class Options:
    kind: KindName = "lights"
    size: str = "7x7"
    difficulty: Difficulty = "easy"

    def __post_init__(self) -> None:
        parse_size(self.size)


@dataclass(frozen=True, slots=True)
class Daily:
    """Asks for a puzzle of the day. The date is the player's own."""

    kind: KindName
    day: date


@tagged("mark")
class Mark:
    squares: tuple[Square, ...]
    mark: Literal["*", "x", "."]
    joined: bool = False
    """It continues the previous mark, as in a drag, so one undo takes back both."""


@tagged("clear")
class Clear:
    pass


@tagged("undo")
class Undo:
    pass


@tagged("redo")
class Redo:
    pass


Command = Mark | Clear | Undo | Redo


@tagged("ordered")
class Created:
    secret: str
    """The seed. No page sees it, since the solution follows from it."""
    puzzle: KindName
    width: int
    height: int
    difficulty: Difficulty | None
    """None for a puzzle that was loaded."""
    day: str | None = None


@tagged("printed")
class CluesSet:
    """The puzzle was generated or loaded."""

    rows: Rows
    total: int | None


@tagged("marked")
class Marked:
    runs: tuple[Run, ...]
    joined: bool = False


@tagged("undone")
class Undone:
    runs: tuple[Run, ...]


@tagged("redone")
class Redone:
    runs: tuple[Run, ...]


@tagged("solved")
class Solved:
    pass


Event = Created | CluesSet | Marked | Undone | Redone | Solved
