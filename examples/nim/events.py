"""What a player can ask for, and what can happen."""

from dataclasses import dataclass

from sapper.core.codec import tagged
from sapper.core.game import Seat


@dataclass(frozen=True)
class Options:
    """Nim has none."""


@tagged("take")
class Take:
    count: int


@tagged("started")
class Started:
    stones: int


@tagged("taken")
class Taken:
    seat: Seat
    count: int


@tagged("won")
class Won:
    seat: Seat


Command = Take
Event = Started | Taken | Won
