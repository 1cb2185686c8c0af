"""What a room sends to a page. A game's view and events are opaque here."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from sapper.core.game import Reason, Seat


class SeatView(TypedDict):
    name: str | None
    computer: str | None
    """The computer's level, or null for a person."""


class ResultView(TypedDict):
    winner: Seat | None
    reason: Reason


class ClockView(TypedDict):
    seconds: int | None
    increment_seconds: int
    left_ms: Sequence[int]
    """Each seat's time as of `since_ms`."""
    running: Seat | None
    since_ms: int


class RoomLink(TypedDict):
    id: str
    address: str


class MatchView(TypedDict):
    """What surrounds a game for two. Each list has one item for each seat."""

    friends: bool
    """Whether two different people hold the seats, or will."""
    open_seat: Seat | None
    turn: Seat | None
    present: Sequence[bool]
    claim_seconds: int
    claim_at_ms: Sequence[int | None]
    """From when a win can be claimed against an absent seat."""
    clock: ClockView | None
    result: ResultView | None
    score: Sequence[int]
    can_call_off: bool
    call_off_at_ms: int | None
    """When a timed game is called off, unless both sides have moved by then."""
    rematch_offer: Seat | None
    rematch_declined: Seat | None
    rematch: RoomLink | None


class Snapshot(TypedDict):
    """The whole game. It is sent on connecting, and again when a friend takes the open seat."""

    type: Literal["snapshot"]
    seq: int
    seats: Sequence[SeatView]
    yours: Sequence[Seat]
    view: Any
    now_ms: int
    match: MatchView | None


class Update(TypedDict):
    """One new entry of the log."""

    type: Literal["update"]
    seq: int
    events: Sequence[Any]
    id: NotRequired[str | None]
    """The command's id. Only the seat that sent the command gets it."""
    now_ms: int
    match: MatchView | None


class MatchUpdate(TypedDict):
    """A player has connected or left."""

    type: Literal["match"]
    now_ms: int
    match: MatchView | None


class Refused(TypedDict):
    type: Literal["refused"]
    id: str | None
    reason: str
    code: str
    arguments: Mapping[str, str | int]
    """The values that the sentence in `reason` names."""


class Repeat(TypedDict):
    """The command with this id had been played already."""

    type: Literal["repeat"]
    id: str


class Started(TypedDict):
    """The socket has moved to the game that was asked for. That game's snapshot follows."""

    type: Literal["started"]
    id: str
    game: RoomLink


class Pong(TypedDict):
    type: Literal["pong"]
    now_ms: int


ServerMessage = Snapshot | Update | MatchUpdate | Refused | Repeat | Started | Pong


class ReplayFacts(TypedDict):
    """What a replay holds besides the game itself."""

    seats: Sequence[SeatView]
    yours: Sequence[Seat]
    result: ResultView | None
    open_seat: Seat | None
    path: Sequence[tuple[int, float, float]]
    """The pointer's samples: a time, and then x and y in squares."""


class ReplayStep(TypedDict):
    at_ms: int
    events: Sequence[Any]


class Replay(ReplayFacts):
    view: Any
    """The view at the start."""
    steps: Sequence[ReplayStep]
