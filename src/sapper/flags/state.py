"""The state of a game of Flags, and how each event changes it."""

from dataclasses import dataclass, replace
from typing import assert_never

from sapper.core.game import Seat
from sapper.core.grid import Rows, paint
from sapper.flags import events as ev
from sapper.flags.position import COVERED
from sapper.solver.layout import Layout


@dataclass(frozen=True, slots=True)
class State:
    layout: Layout
    goal: int
    rows: Rows
    mover: Seat = 0
    moves: tuple[ev.Opened | ev.Bombed, ...] = ()
    winner: Seat | None = None
    inherited: int | None = None
    """In a game that is played on from another, how many of the moves come from that one."""
    bombers: frozenset[Seat] = frozenset()
    """The seats that have dropped their bomb."""

    def score(self, seat: Seat) -> int:
        return "".join(self.rows).count(ev.CLAIMS[seat])

    def has_bomb(self, seat: Seat) -> bool:
        return seat not in self.bombers


def begin(event: ev.Event) -> State:
    assert isinstance(event, ev.Started)
    layout = Layout(event.width, event.height, frozenset(event.mines))
    return State(layout, event.goal, layout.grid.filled(COVERED), inherited=event.inherited)


def apply(state: State, event: ev.Event) -> State:
    match event:
        case ev.Started():
            return begin(event)
        case ev.Opened() | ev.Bombed():
            rows, moves = paint(state.rows, event.runs), (*state.moves, event)
            bombers = (
                state.bombers | {event.seat} if isinstance(event, ev.Bombed) else state.bombers
            )
            # Not `replace`, which takes several times as long, and this runs for every move.
            return State(
                state.layout,
                state.goal,
                rows,
                event.next_seat,
                moves,
                state.winner,
                state.inherited,
                bombers,
            )
        case ev.Won(seat):
            return replace(state, winner=seat)
        case _:
            assert_never(event)
