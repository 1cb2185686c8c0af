"""What every game offers to the room that hosts it."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

Json = dict[str, Any]
Seat = int

Options_contra = TypeVar("Options_contra", contravariant=True)
State = TypeVar("State")
Command_contra = TypeVar("Command_contra", contravariant=True)
Event = TypeVar("Event")


class IllegalMoveError(ValueError):
    """The rules forbid this move. The message is shown to the player."""


@dataclass(frozen=True, slots=True)
class Turn:
    """A seat must act. A command that quotes another number was meant for another moment."""

    seat: Seat
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Result:
    winner: Seat | None
    """None where nobody won, as in a lost solo game."""


class Game(Protocol[Options_contra, State, Command_contra, Event]):
    """Rules free of I/O. A game is its list of events, and its state is their sum."""

    def start(self, options: Options_contra, secret: bytes) -> list[Event]:
        """The first events of a game. All its chance follows from the secret."""

    def again(self, state: State, secret: bytes) -> list[Event]:
        """The first events of a game that repeats this finished one."""

    def begin(self, event: Event) -> State:
        """The state after a game's very first event."""

    def decide(self, state: State, seat: Seat, command: Command_contra, at_ms: int) -> list[Event]:
        """All the rules: what follows from a command, or IllegalMoveError."""

    def apply(self, state: State, event: Event) -> State:
        """Records an event. It has no rules, so an old game opens whatever becomes of them."""

    def view(self, state: State, seat: Seat | None) -> Json:
        """All that a seat, or a watcher (None), may see."""

    def show(self, after: State, event: Event, seat: Seat | None) -> Json | None:
        """What a seat may see of an event. This and `view` are the only gate for secrets."""

    def waiting(self, state: State) -> Turn | None:
        """Who must act next."""

    def result(self, state: State) -> Result | None:
        """None while the game can go on."""
