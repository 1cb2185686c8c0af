"""Paper puzzles behind the Game protocol."""

from sapper.core.codec import kind_of
from sapper.core.game import BackgroundTask, Json, Result, Seat, Turn
from sapper.puzzles import rules, view
from sapper.puzzles.events import Command, Event
from sapper.puzzles.state import State, apply, begin


class Puzzles:
    start = staticmethod(rules.start)
    again = staticmethod(rules.again)
    begin = staticmethod(begin)
    apply = staticmethod(apply)

    def decide(self, state: State, seat: Seat, command: Command, at_ms: int) -> list[Event]:
        return rules.decide(state, command)

    def view(self, state: State, seat: Seat | None) -> Json:
        return view.view(state)

    def show(self, after: State, event: Event, seat: Seat | None) -> Json | None:
        return {"kind": kind_of(type(event)), "table": view.view(after)}

    def observe(self, state: State, seat: Seat | None) -> Json:
        return view.view(state)

    def waiting(self, state: State) -> Turn | BackgroundTask | None:
        if state.clues is None:
            return rules.printing(state.order)
        return None if state.solved else Turn(0)

    def result(self, state: State) -> Result | None:
        return Result(0) if state.solved else None
