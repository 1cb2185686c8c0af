"""What every game offers to the room that hosts it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Protocol, TypeVar, runtime_checkable

Json = dict[str, Any]
Seat = int
Reason = Literal["played", "resigned", "time", "absence", "cancelled"]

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
    automatic: bool = False
    """True if a page answers with no thought from its player, so that it counts as no move."""


@dataclass(frozen=True, slots=True)
class BackgroundTask:
    """Slow work that must be done before anyone can move. Commands wait for it."""

    work: Callable[[], Any]
    """Runs in a worker process, so it must be picklable. After a crash it runs again."""
    conclude: Callable[[Any, int], Sequence[Any]]
    """The events that follow from the work's answer, given the time at which it came."""


@dataclass(frozen=True, slots=True)
class Advice:
    """A kind of help. Both its functions get a seat's view, and nothing else."""

    give: Callable[[Json], Json]
    """Runs in a worker process, so it must be picklable."""
    admit: Callable[[Json], Any]
    """A command to be stored before the answer is given, or None. It may raise IllegalMoveError."""
    reads: tuple[str, ...] = ()
    """If any are named, `give` gets only these parts of the view."""

    def task(self, seen: Json) -> Callable[[], Json]:
        return partial(self.give, {part: seen[part] for part in self.reads or seen})


@dataclass(frozen=True, slots=True)
class Result:
    winner: Seat | None
    """None where nobody won, as in a lost solo game."""
    reason: Reason = "played"
    """A game's rules leave this alone. The other reasons are the room's."""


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

    def waiting(self, state: State) -> Turn | BackgroundTask | None:
        """Who must act next, or what must be done first."""

    def result(self, state: State) -> Result | None:
        """None while the game can go on."""


@runtime_checkable
class Duel(Protocol):
    """What the rules of a two-seat game offer besides `Game`."""

    def forfeit(self, state: Any, seat: Seat) -> Sequence[Any]:
        """The events by which a seat loses a running game at once, whoever's turn it is."""

    def rematch(self, state: Any, secret: bytes, people: Sequence[Seat]) -> Sequence[Any]:
        """As `again`, but the seats are swapped, and people now hold these ones."""
