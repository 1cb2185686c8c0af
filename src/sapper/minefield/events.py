"""What a Minefield player can ask for, and what can happen.

Events are stored under their class and field names: add to them, but never rename one.
"""

import re
from dataclasses import dataclass
from typing import Literal

from sapper.grid import Square
from sapper.minefield.position import Origin, Side, Target


@dataclass(frozen=True, slots=True)
class Options:
    goal: Literal[2, 4] = 4
    stirs: Literal[0, 1, 2] = 0
    """How many seats, from the first, must stir before any die is rolled."""


@dataclass(frozen=True, slots=True)
class Step:
    origin: Origin
    target: Target


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Stir:
    """A player's random value, to be mixed into every die."""

    value: str

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]{32}", self.value):
            raise ValueError("A stir must be 32 hexadecimal digits, in lower case.")


Command = Step | EndTurn | Stir


@dataclass(frozen=True, slots=True)
class Started:
    goal: Literal[2, 4]
    secret: str
    stirs: Literal[0, 1, 2] = 0


@dataclass(frozen=True, slots=True)
class Stirred:
    side: Side
    value: str


@dataclass(frozen=True, slots=True)
class Laid:
    """The 36 dice of the board are rolled."""

    board: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Rolled:
    """A turn begins."""

    side: Side
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SetAside:
    side: Side
    slots: tuple[int, ...]
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Moved:
    side: Side
    origin: Origin
    target: Target
    slot: int
    face: int
    sent_to: Origin | None
    """Where a captured marker went."""


@dataclass(frozen=True, slots=True)
class Rerolled:
    side: Side
    slot: int
    face: int


@dataclass(frozen=True, slots=True)
class TurnEnded:
    side: Side
    why: Literal["stopped", "no_move", "no_dice"]
    """By choice; the first roll allowed nothing; or the last die was set aside."""


@dataclass(frozen=True, slots=True)
class Detonated:
    face: int
    squares: tuple[Square, ...]
    sent_home: tuple[tuple[Side, Square], ...]


@dataclass(frozen=True, slots=True)
class Refilled:
    """A round begins. These squares get new dice and are frozen; all others thaw."""

    squares: tuple[Square, ...]
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Won:
    side: Side


Event = (
    Started
    | Stirred
    | Laid
    | Rolled
    | SetAside
    | Moved
    | Rerolled
    | TurnEnded
    | Detonated
    | Refilled
    | Won
)
