"""What the computer player knows of a game. It never includes the mines that nobody has found."""

from dataclasses import dataclass

from sapper.core.game import Seat
from sapper.core.grid import Rows
from sapper.flags.state import State


@dataclass(frozen=True, slots=True)
class Observation:
    rows: Rows
    mines: int
    """The total, found or not."""
    mover: Seat
    bombs: tuple[bool, bool]
    """Whether each seat still has its bomb."""


def observe(state: State) -> Observation:
    bombs = (state.has_bomb(0), state.has_bomb(1))
    return Observation(state.rows, len(state.layout.mines), state.mover, bombs)
