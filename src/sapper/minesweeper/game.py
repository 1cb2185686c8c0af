"""Minesweeper's implementation of the Game protocol."""

from sapper.core.game import BackgroundTask, Result, Seat, Turn
from sapper.minesweeper import rules, view
from sapper.minesweeper.events import Command, Event
from sapper.minesweeper.messages import Patch, View
from sapper.minesweeper.state import State, apply, begin
from sapper.minesweeper.view import Observation

_SOLO = Turn(0)


class Minesweeper:
    start = staticmethod(rules.start)
    again = staticmethod(rules.restart)
    begin = staticmethod(begin)
    apply = staticmethod(apply)

    def __init__(self, no_guess_dealer: rules.NoGuessDealer) -> None:
        self._no_guess_dealer = no_guess_dealer

    def decide(self, state: State, seat: Seat, command: Command, at_ms: int) -> list[Event]:
        return rules.decide(state, command, at_ms)

    def view(self, state: State, seat: Seat | None) -> View:
        return view.view(state)

    def show(self, after: State, event: Event, seat: Seat | None) -> Patch | None:
        return view.show(after, event)

    def observe(self, state: State, seat: Seat | None) -> Observation:
        return view.observe(state)

    def waiting(self, state: State) -> Turn | BackgroundTask | None:
        return None if state.over else rules.no_guess_search(state, self._no_guess_dealer) or _SOLO

    def result(self, state: State) -> Result | None:
        return Result(0 if state.status == "won" else None) if state.over else None
