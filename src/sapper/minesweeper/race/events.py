"""What a race's log holds. It knows people only by seat: the stored seats say who they are."""

from dataclasses import dataclass

from sapper.core.codec import Codec, tagged
from sapper.core.game import Seat


@dataclass(frozen=True, slots=True)
class Script:
    """How a computer's game goes, worked out when its round starts."""

    timeline: tuple[tuple[int, float], ...]
    """Its progress, by the milliseconds since the start."""
    time_ms: int | None
    mines_hit: int


@dataclass(frozen=True, slots=True)
class Entrant:
    seat: Seat
    game: str
    """The id of the racer's own room in this round."""
    script: Script | None = None


@dataclass(frozen=True, slots=True)
class Placing:
    seat: Seat
    place: int
    points: int
    progress: float
    time_ms: int | None
    mines_hit: int


@tagged("created")
class Created:
    """Its maker holds seat 0, and is the host."""

    size: str
    rounds: int
    sudden_death: bool
    ghost: str | None = None
    """The id of the finished game on whose layout the race is run."""


@tagged("configured")
class Configured:
    locked: bool
    listed: bool


@tagged("joined")
class Joined:
    seat: Seat


@tagged("left")
class Left:
    seat: Seat


@tagged("removed")
class Removed:
    seat: Seat


@tagged("renamed")
class Renamed:
    """Tells every process to read the seats again."""

    seat: Seat


@tagged("host_changed")
class HostChanged:
    seat: Seat


@tagged("round_started")
class RoundStarted:
    board: str | None
    """The key under which the layout is kept secret. None if it was known before, as a ghost's."""
    starts_ms: int
    ends_ms: int
    entrants: tuple[Entrant, ...]


@tagged("round_stopped")
class RoundStopped:
    """The host has ended the round. Any process may now close its games and place the racers."""

    at_ms: int


@tagged("round_finished")
class RoundFinished:
    placings: tuple[Placing, ...]


@tagged("ended_early")
class EndedEarly:
    """The host has dropped the rounds that were still to come."""


@tagged("continued")
class Continued:
    race: str
    """The id of the race that "Race again" has made."""


Event = (
    Created
    | Configured
    | Joined
    | Left
    | Removed
    | Renamed
    | HostChanged
    | RoundStarted
    | RoundStopped
    | RoundFinished
    | EndedEarly
    | Continued
)
EVENTS: Codec[Event] = Codec(Event)
