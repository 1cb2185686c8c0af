"""Starts a game at a position from a finished one, which has shown where its mines were."""

from sapper.core import chance
from sapper.core.game import IllegalMoveError, no_such_step
from sapper.core.grid import paint
from sapper.flags.events import Event, Started
from sapper.flags.position import COVERED
from sapper.flags.redraw import redraw_mines
from sapper.flags.state import State
from sapper.solver.errors import TooHardError


def play_on(finished: State, step: int, secret: bytes) -> list[Event]:
    """The mines that are still covered are laid afresh, so that they fit the numbers."""
    # A review's steps begin after the moves that its own game inherited.
    count = (finished.inherited or 0) + step
    if step < 0 or count >= len(finished.moves):
        raise no_such_step(step)
    grid, copied = finished.layout.grid, finished.moves[:count]
    rows = paint(grid.filled(COVERED), [run for move in copied for run in move.runs])
    try:
        mines = redraw_mines(rows, len(finished.layout.mines), chance.shuffler(secret, "flags"))
    except TooHardError:
        raise IllegalMoveError(
            "This position is too tangled to lay its mines afresh. Try another move.",
            "too_hard_to_redraw",
        ) from None
    return [Started(grid.width, grid.height, mines, finished.goal, secret.hex(), count), *copied]
