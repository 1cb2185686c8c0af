"""What the exercise board sends and receives."""

from dataclasses import dataclass
from typing import Literal

from sapper.core.grid import Rows, Square


@dataclass(frozen=True, slots=True)
class Click:
    kind: Literal["dig", "flag", "chord"]
    square: Square


@dataclass(frozen=True, slots=True)
class Position:
    """What the player sees of an exercise."""

    rows: Rows
    mines_left: int | None
    """Mines less flags, if the exercise gives the total."""
    clicks_left: int | None
    """Null unless the exercise limits the clicks."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """The answer to a click."""

    outcome: Literal["right", "done", "wrong", "idle", "out_of_clicks"]
    """`right` leaves more to do. After `wrong` and `idle` the position is as it was."""
    words: str
    position: Position
    counterexample: Rows | None = None
    """A layout that fits the numbers and proves the click wrong, as a lost game shows it."""
    chances: list[list[float]] | None = None
    """The chance of a mine on each square, after a guess."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    """The answer to "Show me"."""

    words: str
    click: Click | None
    """Null if the exercise can no longer be finished."""
    numbers: list[Square]
    """The numbers to look at."""
