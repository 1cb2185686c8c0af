"""The rules: take one to three stones in turn. Whoever takes the last stone wins."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from sapper.core.game import IllegalMoveError, Message, Result, Seat, Turn

from .events import Command, Event, Options, Started, Taken, Won

STONES, MOST = 7, 3


@dataclass(frozen=True)
class State:
    stones: int
    mover: Seat = 0
    turn: int = 0
    winner: Seat | None = None


class Nim:
    def start(self, options: Options, secret: bytes) -> list[Event]:
        return [Started(STONES)]

    def again(self, state: State, secret: bytes) -> list[Event]:
        return [Started(STONES)]

    def rematch(self, state: State, secret: bytes, people: Sequence[Seat]) -> list[Event]:
        return [Started(STONES)]

    def decide(self, state: State, seat: Seat, command: Command, at_ms: int) -> list[Event]:
        most = min(MOST, state.stones)
        if not 1 <= command.count <= most:
            raise IllegalMoveError("Take from 1 to {most} stones.", "bad_count", most=most)
        taken = Taken(seat, command.count)
        return [taken, Won(seat)] if command.count == state.stones else [taken]

    def forfeit(self, state: State, seat: Seat) -> list[Event]:
        return [Won(1 - seat)]

    def begin(self, event: Event) -> State:
        assert isinstance(event, Started)
        return State(event.stones)

    def apply(self, state: State, event: Event) -> State:
        match event:
            case Taken(seat, count):
                return State(state.stones - count, 1 - seat, state.turn + 1)
            case Won(seat):
                return replace(state, winner=seat)
        return self.begin(event)

    # Nim hides nothing, so these three give out the whole state.

    def view(self, state: State, seat: Seat | None) -> Message:
        return asdict(state)

    def show(self, after: State, event: Event, seat: Seat | None) -> Message:
        return {"table": asdict(after)}

    def observe(self, state: State, seat: Seat | None) -> State:
        return state

    def waiting(self, state: State) -> Turn | None:
        return Turn(state.mover, state.turn) if state.winner is None else None

    def result(self, state: State) -> Result | None:
        return None if state.winner is None else Result(state.winner)
