"""What the players of a two-seat game can ask of its room, and what can happen to their match."""

from dataclasses import dataclass
from typing import Any

from sapper.core.codec import Codec, encode, tagged
from sapper.core.game import Json, Reason, Seat
from sapper.core.i18n import tr

PREFIX = "match."
"""Keeps these events apart from a game's own, with which they share a log."""


@dataclass(frozen=True, slots=True)
class MatchTerms:
    clock_seconds: int | None = None
    increment_seconds: int = 0
    claim_seconds: int = 120

    def __post_init__(self) -> None:
        if self.clock_seconds is not None and not 1 <= self.clock_seconds <= 10_800:
            raise ValueError(tr("A clock gives each player 1 to 10,800 seconds."))
        if not 0 <= self.increment_seconds <= 180:
            raise ValueError(tr("The increment is 0 to 180 seconds."))
        if not 5 <= self.claim_seconds <= 86_400:
            raise ValueError(tr("The wait before a win can be claimed is 5 to 86,400 seconds."))


@tagged("resign")
class Resign:
    seat: Seat | None = None


@tagged("claim_win")
class ClaimWin:
    pass


@tagged("offer_rematch")
class OfferRematch:
    pass


@tagged("decline_rematch")
class DeclineRematch:
    pass


Command = Resign | ClaimWin | OfferRematch | DeclineRematch


@tagged("arranged")
class Arranged:
    """A match without this event has the default terms."""

    clock_seconds: int | None
    increment_seconds: int
    claim_seconds: int
    code: str | None
    score: tuple[int, ...]
    """The games won before this one."""


@tagged("joined")
class Joined:
    """A friend took the open seat. Who it was is stored with the seat, and never in the log."""

    seat: Seat


@tagged("clock")
class Clock:
    """The clocks were set to this."""

    left_ms: tuple[int, ...]
    running: Seat | None = None
    since_ms: int = 0
    """When the running clock was started, or else when the wait for a first move began."""
    moved: tuple[Seat, ...] = ()
    """The seats that have made a move. The clocks wait for both."""


@tagged("ended")
class Ended:
    """The game ended otherwise than by its rules."""

    winner: Seat | None
    reason: Reason


@tagged("rematch_offered")
class RematchOffered:
    seat: Seat


@tagged("rematch_dropped")
class RematchDropped:
    declined_by: Seat | None = None
    """None if the offer was withdrawn, or lapsed."""


@tagged("rematch_agreed")
class RematchAgreed:
    room: str


Event = Arranged | Joined | Clock | Ended | RematchOffered | RematchDropped | RematchAgreed

COMMANDS: Codec[Command] = Codec(Command)
EVENTS: Codec[Event] = Codec(Event)


def to_stored(event: Any) -> Json:
    """An event of the match or of its game, as the log holds it."""
    stored = encode(event)
    return {**stored, "kind": PREFIX + stored["kind"]} if isinstance(event, Event) else stored


def from_stored(stored: Json, game_events: Codec[Any]) -> Any:
    if stored["kind"].startswith(PREFIX):
        return EVENTS.decode({**stored, "kind": stored["kind"].removeprefix(PREFIX)})
    return game_events.decode(stored)
