"""The options, commands and events of Minefield."""

import re
from dataclasses import dataclass
from typing import Literal

from sapper.core.codec import tagged
from sapper.core.grid import Square
from sapper.core.i18n import tr
from sapper.minefield.position import Origin, Side, Target


@dataclass(frozen=True, slots=True)
class Options:
    goal: Literal[2, 4] = 4
    stirs: Literal[0, 1, 2] = 0
    """How many seats, from the first, must send a `Stir` before any die is rolled."""
    tutorial: bool = False
    """The guided first game, which ignores the other options."""


@tagged("step")
class Step:
    origin: Origin
    target: Target


@tagged("end_turn")
class EndTurn:
    pass


@tagged("stir")
class Stir:
    """A player's random value, to be mixed into every die."""

    value: str

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]{32}", self.value):
            raise ValueError(tr("A stir must be 32 hexadecimal digits, in lower case."))


Command = Step | EndTurn | Stir


@tagged("started")
class Started:
    goal: Literal[1, 2, 4]
    secret: str
    stirs: Literal[0, 1, 2] = 0
    inherited: int = 0
    """How many of the next events are copied from another game, whose secret rolled their dice."""
    tutorial: bool = False
    """The dice and the moves follow the script in `tutorial.py`."""


@tagged("stirred")
class Stirred:
    side: Side
    value: str


@tagged("laid")
class Laid:
    """The 36 dice of the board are rolled."""

    board: tuple[tuple[int, ...], ...]


@tagged("rolled")
class Rolled:
    """A turn begins."""

    side: Side
    faces: tuple[int, ...]


@tagged("set_aside")
class SetAside:
    side: Side
    slots: tuple[int, ...]
    faces: tuple[int, ...]


@tagged("moved")
class Moved:
    side: Side
    origin: Origin
    target: Target
    slot: int
    face: int
    sent_to: Origin | None
    """Where a captured marker went."""


@tagged("rerolled")
class Rerolled:
    side: Side
    slot: int
    face: int


@tagged("turn_ended")
class TurnEnded:
    side: Side
    why: Literal["stopped", "no_move", "no_dice"]
    """By choice; the first roll allowed nothing; or the last die was set aside."""


@tagged("detonated")
class Detonated:
    face: int
    squares: tuple[Square, ...]
    sent_home: tuple[tuple[Side, Square], ...]


@tagged("refilled")
class Refilled:
    """A round begins. These squares get new dice and are frozen; all others thaw."""

    squares: tuple[Square, ...]
    faces: tuple[int, ...]


@tagged("won")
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
