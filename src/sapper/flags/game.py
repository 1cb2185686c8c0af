"""Flags behind the Game protocol. Seat 0 is blue and moves first, and seat 1 is amber."""

from collections.abc import Sequence

from sapper.core.game import Result, Seat, Turn
from sapper.flags import messages, rules, view
from sapper.flags.events import Command, Event, Options, Won
from sapper.flags.observation import Observation, observe
from sapper.flags.state import State, apply, begin


class Flags:
    start = staticmethod(rules.start)
    begin = staticmethod(begin)
    apply = staticmethod(apply)

    def again(self, state: State, secret: bytes) -> list[Event]:
        return rules.start(Options(), secret)

    def decide(self, state: State, seat: Seat, command: Command, at_ms: int) -> list[Event]:
        return rules.decide(state, seat, command)

    def rematch(self, state: State, secret: bytes, people: Sequence[Seat]) -> list[Event]:
        return self.again(state, secret)

    def forfeit(self, state: State, seat: Seat) -> list[Event]:
        return [Won(1 - seat)]

    def view(self, state: State, seat: Seat | None) -> messages.View:
        return view.view(state)

    def show(self, after: State, event: Event, seat: Seat | None) -> messages.Shown | None:
        return view.show(after, event)

    def observe(self, state: State, seat: Seat | None) -> Observation:
        return observe(state)

    def waiting(self, state: State) -> Turn | None:
        return Turn(state.mover, len(state.moves)) if state.winner is None else None

    def result(self, state: State) -> Result | None:
        return None if state.winner is None else Result(state.winner)
