"""What every game offers to the room that hosts it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, Protocol, TypeVar, runtime_checkable

from sapper.core.i18n import tr

Json = dict[str, Any]
Message = Mapping[str, object]
"""JSON for a page. Its sender declares the exact shape as a TypedDict, in a `messages.py`."""
Seat = int
Reason = Literal["played", "resigned", "time", "absence", "cancelled"]

Options_contra = TypeVar("Options_contra", contravariant=True)
State = TypeVar("State")
Command_contra = TypeVar("Command_contra", contravariant=True)
Event = TypeVar("Event")
Observation = TypeVar("Observation")


class IllegalMoveError(ValueError):
    """The rules forbid this move. A player is shown the sentence, and a program reads the code.

    The sentence names its values in braces, and they are passed by keyword. It is translated when
    it is read.
    """

    def __init__(self, sentence: str, code: str, **arguments: str | int) -> None:
        super().__init__(sentence, code)
        self.sentence, self.code, self.arguments = sentence, code, arguments

    def __str__(self) -> str:
        # Not done in __init__, because unpickling sets the arguments only after that has run.
        return tr(self.sentence, **self.arguments)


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
class Advice(Generic[Observation]):
    """A kind of help. Both its functions get what a seat can observe, and nothing else."""

    give: Callable[[Observation], Message]
    """Runs in a worker process, so it must be picklable."""
    admit: Callable[[Observation], object]
    """A command to be stored before the answer is given, or None. It may raise IllegalMoveError."""
    at_one_screen: bool = True
    """Whether two people who share a screen may have it while they play."""


@dataclass(frozen=True, slots=True)
class SharedBoards(Generic[State]):
    """What `rooms/visibility.py` asks of a solo game whose board many can play at once."""

    key: Callable[[State], str | None]
    """Names the board, alike for every game on it. None if no other game can have it."""
    knows_board: Callable[[State], bool]
    """Whether the player has nothing left to learn about the board."""
    starts_ms: Callable[[State], int]
    """Before this time even the player sees nothing."""
    conceal: Callable[[State, bool], State]
    """A state to make views from. With True it keeps what the player uncovered, and no more."""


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

    def view(self, state: State, seat: Seat | None) -> Message:
        """All that a seat, or a watcher (None), may see."""

    def show(self, after: State, event: Event, seat: Seat | None) -> Message | None:
        """What a seat may see of an event."""

    def observe(self, state: State, seat: Seat | None) -> object:
        """What a seat knows, as a typed and picklable value, for computer players and advice.

        State leaves a game only through `view`, `show` and this.
        """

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


def no_such_step(step: int) -> IllegalMoveError:
    """The refusal for a step of a review that a game cannot be played on from."""
    return IllegalMoveError("This game has no move at step {step}.", "no_such_step", step=step)
