"""What a Minefield player can ask for, and what can happen.

Events are stored under their class and field names: add to them, but never rename one.
"""

from dataclasses import dataclass
from typing import Literal

from sapper.grid import Square
from sapper.minefield.position import Origin, Side, Target


@dataclass(frozen=True, slots=True)
class Options:
    goal: Literal[2, 4] = 4


@dataclass(frozen=True, slots=True)
class Step:
    origin: Origin
    target: Target


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


Command = Step | EndTurn


@dataclass(frozen=True, slots=True)
class Started:
    goal: Literal[2, 4]
    secret: str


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
    Started | Laid | Rolled | SetAside | Moved | Rerolled | TurnEnded | Detonated | Refilled | Won
)
