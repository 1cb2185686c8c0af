"""The ghost of a finished game: its clicks again, at the times that its own clock showed."""

from collections.abc import Sequence
from dataclasses import dataclass

from sapper.core.game import IllegalMoveError
from sapper.core.grid import Square, find
from sapper.minesweeper import events as ev
from sapper.minesweeper.contest import FREEZE_MS, Board
from sapper.minesweeper.race.run import Recorder, Run, Step
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.state import State, apply, begin
from sapper.solver.bbbv import opening_size
from sapper.solver.layout import NUMBERS

_ON_THE_BOARD = ev.Clicked | ev.Opened | ev.Marked | ev.Exploded | ev.Frozen


@dataclass(frozen=True, slots=True)
class Ghost:
    board: Board
    moves: list[Step]
    """Timed by the game's clock, so without its pauses. Moves that were taken back are left out."""
    ending: ev.Ended
    duration_ms: int

    @property
    def size(self) -> Size:
        layout = self.board.layout
        return Size(layout.width, layout.height, len(layout.mines))

    def run(self, contest: ev.Contest, secret: bytes) -> Run:
        """The events are copied and not decided again, since the game had rules of its own."""
        game = Recorder(self.board, contest, secret)
        for clock_ms, events in self.moves:
            if (at_ms := contest.starts_ms + clock_ms) >= contest.ends_ms:
                break
            game.add(at_ms, [copy for event in events if (copy := _copy(event, game.state, at_ms))])
        if (at_ms := contest.starts_ms + self.duration_ms) < contest.ends_ms:
            game.add(at_ms, [ev.ClockStopped(at_ms), self.ending])
        return game.finish()


def ghost_of(history: Sequence[Step]) -> Ghost:
    """Raises IllegalMoveError if the game leaves nothing to race."""
    state, clock_ms = begin(history[0][1][0]), 0
    moves: list[Step] = []
    for at_ms, events in history:
        for event in events:
            state = apply(state, event)
            if isinstance(event, ev.Undone):
                moves.pop()
        clock_ms = max(clock_ms, state.clock_ms(at_ms))
        if move := [event for event in events if isinstance(event, _ON_THE_BOARD)]:
            moves.append((clock_ms, list(move)))
    if not state.over:
        raise IllegalMoveError("Only a finished game has a ghost.", "ghost_unfinished")
    board = _board(state, moves)
    moves = [(min(ms, state.elapsed_ms), events) for ms, events in moves]
    return Ghost(
        board, moves, ev.Ended("won" if state.status == "won" else "lost"), state.elapsed_ms
    )


def _board(end: State, moves: list[Step]) -> Board:
    layout, first = end.layout, _first_opened(end, moves)
    if layout is None or first is None:
        raise IllegalMoveError(
            "No safe square was opened in that game, so there is nothing to race.", "ghost_empty"
        )
    if opening_size(layout, first) == layout.width * layout.height - len(layout.mines):
        raise IllegalMoveError(
            "The first click clears that board, so there is nothing to race.", "ghost_trivial"
        )
    # A restart may begin on another square than the one from which logic clears the board.
    return Board(layout, first, no_guess=end.setup.no_guess and first == end.first)


def _first_opened(end: State, moves: list[Step]) -> Square | None:
    """The square that the ghost began with, so that its challenger begins with the same view."""
    if given := find(end.inherited or (), NUMBERS):
        return end.first if end.first in given else given[0]
    for _, events in moves:
        match events:
            case [ev.Clicked("left", square), ev.Opened(), *_]:
                return square
            case [ev.Opened(), *_]:  # A no-guess game opens in a step after its first click.
                return end.first
    return None


def _copy(event: ev.Event, state: State, at_ms: int) -> ev.Event | None:
    match event:
        case ev.Frozen():
            return ev.Frozen(at_ms + FREEZE_MS)
        # A flag can hold back a flood fill, but the race's opening is given whole.
        case ev.Marked((row, col)) if state.rows[row][col] in NUMBERS:
            return None
    return event
