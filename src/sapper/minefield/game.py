"""Minefield behind the Game protocol. Seat 0 is south, and seat 1 is north."""

from collections.abc import Sequence
from dataclasses import replace

from sapper.core.game import Message, Result, Seat, Turn
from sapper.minefield import messages, rules, view
from sapper.minefield.events import Command, Event, Options, Won
from sapper.minefield.observation import Observation, observe
from sapper.minefield.position import SHORT_GOAL, SIDES
from sapper.minefield.state import State, apply, begin


class Minefield:
    start = staticmethod(rules.start)
    begin = staticmethod(begin)
    apply = staticmethod(apply)

    def again(self, state: State, secret: bytes) -> list[Event]:
        options = Options(2 if state.position.goal == SHORT_GOAL else 4, state.stirs_wanted)
        return rules.start(options, secret)

    def rematch(self, state: State, secret: bytes, people: Sequence[Seat]) -> list[Event]:
        if state.stirs_wanted:  # Seats stir in order, and a person must be the last.
            state = replace(state, stirs_wanted=2 if 1 in people else 1)
        return self.again(state, secret)

    def decide(self, state: State, seat: Seat, command: Command, at_ms: int) -> list[Event]:
        return rules.decide(state, SIDES[seat], command)

    def forfeit(self, state: State, seat: Seat) -> list[Event]:
        return [Won(SIDES[1 - seat])]

    def view(self, state: State, seat: Seat | None) -> messages.View:
        return view.view(state)

    def show(self, after: State, event: Event, seat: Seat | None) -> Message | None:
        return view.show(after, event)

    def observe(self, state: State, seat: Seat | None) -> Observation:
        return observe(state)

    def waiting(self, state: State) -> Turn | None:
        if state.winner:
            return None
        # Every choice is followed by a roll, so the count of rolls tells two choices apart.
        return Turn(SIDES.index(state.to_act), state.rolls, automatic=state.stirs_due > 0)

    def result(self, state: State) -> Result | None:
        return Result(SIDES.index(state.winner)) if state.winner else None
