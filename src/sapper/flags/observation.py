"""What the computer and the coach know of a game. It never includes a mine that is not found."""

from dataclasses import dataclass

from sapper.core.game import Seat
from sapper.core.grid import Rows
from sapper.flags.events import CLAIMS, Bombed, Opened
from sapper.flags.position import MOVERS, OPPONENTS
from sapper.flags.state import State

_SWAP_CLAIMS = bytes.maketrans(CLAIMS[::-1].encode(), (MOVERS + OPPONENTS).encode())


@dataclass(frozen=True, slots=True)
class Observation:
    rows: Rows
    mines: int
    """The total, found or not."""
    mover: Seat
    bombs: tuple[bool, bool]
    """Whether each seat still has its bomb."""
    moves: tuple[Opened | Bombed, ...] = ()
    winner: Seat | None = None
    inherited: int = 0
    """How many of the moves were copied from the game that this one was played on from."""

    @property
    def movers_rows(self) -> Rows:
        """Whichever seat it has, the mover sees its own mines as `A`."""
        return rows_for(self.rows, self.mover)

    @property
    def player_arguments(self) -> tuple[list[str], int, bool, bool]:
        """What `choose_move`, or a user's player, is called with."""
        mine, theirs = self.bombs[self.mover], self.bombs[1 - self.mover]
        return list(self.movers_rows), self.mines, mine, theirs


def rows_for(rows: Rows, seat: Seat) -> Rows:
    """The board with this seat's mines as `A`."""
    if seat == 0:
        return rows
    return tuple(" ".join(rows).encode().translate(_SWAP_CLAIMS).decode().split())


def observe(state: State) -> Observation:
    bombs = (state.has_bomb(0), state.has_bomb(1))
    mines = len(state.layout.mines)
    inherited = state.inherited or 0
    return Observation(state.rows, mines, state.mover, bombs, state.moves, state.winner, inherited)
