"""Paper puzzles behind the Game protocol."""

from sapper.core.codec import kind_of
from sapper.core.game import BackgroundTask, Result, Seat, Turn
from sapper.puzzles import rules, view
from sapper.puzzles.events import Command, Event
from sapper.puzzles.messages import Shown, View
from sapper.puzzles.state import State, apply, begin
from sapper.puzzles.view import Observation


class Puzzles:
    start = staticmethod(rules.start)
    again = staticmethod(rules.again)
    begin = staticmethod(begin)
    apply = staticmethod(apply)

    def __init__(self, generate: rules.Generator) -> None:
        self._generate = generate

    def decide(self, state: State, seat: Seat, command: Command, at_ms: int) -> list[Event]:
        return rules.decide(state, command)

    def view(self, state: State, seat: Seat | None) -> View:
        return view.view(state)

    def show(self, after: State, event: Event, seat: Seat | None) -> Shown:
        return {"kind": kind_of(type(event)), "table": view.view(after)}

    def observe(self, state: State, seat: Seat | None) -> Observation:
        return view.observe(state)

    def waiting(self, state: State) -> Turn | BackgroundTask | None:
        if state.clues is None:
            return rules.generation_task(state.setup, self._generate)
        return None if state.solved else Turn(0)

    def result(self, state: State) -> Result | None:
        return Result(0) if state.solved else None
