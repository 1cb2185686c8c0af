"""The request bodies and the answers of the routes that all games share."""

from dataclasses import dataclass, field
from typing import Any, Literal

from typing_extensions import TypedDict

from sapper.accounts import names
from sapper.core.i18n import tr
from sapper.core.scores import CodedReason
from sapper.rooms.match.events import MatchTerms
from sapper.rooms.messages import RoomLink as RoomLink
from sapper.rooms.room import Room
from sapper.store.queries.paths import Sample


@dataclass(frozen=True, slots=True)
class SeatRequest:
    """The computer at a level, a friend yet to come, or else a person at the creator's screen."""

    name: str = ""
    computer: str | None = None
    friend: bool = False

    def __post_init__(self) -> None:
        if self.friend and (self.name or self.computer is not None):
            raise ValueError(tr("A friend's seat takes no name and no computer."))


@dataclass(frozen=True, slots=True)
class NewGame:
    game: str
    options: dict[str, Any] = field(default_factory=dict)
    """Each game has its own options."""
    seats: tuple[SeatRequest, ...] | None = None
    match: MatchTerms | None = None
    listed: bool = False
    """Whether the lobby shows the invitation. It needs a friend's seat."""


@dataclass(frozen=True, slots=True)
class PlayOn:
    step: int
    """An index into the steps of the game's review."""
    seat: Literal[0, 1]
    level: str | None = None
    """The computer's. By default it is the level in the finished game, or else the strongest."""


@dataclass(frozen=True, slots=True)
class Acceptance:
    """Accepts an invitation. Without a name, the seat gets the player's own."""

    name: str = ""

    def __post_init__(self) -> None:
        names.tidied(self.name)


@dataclass(frozen=True, slots=True)
class PointerSamples:
    """Where the pointer was. A sample is a Unix time in milliseconds, and x and y in squares."""

    samples: tuple[Sample, ...]


@dataclass(frozen=True, slots=True)
class NewName:
    name: str


@dataclass(frozen=True, slots=True)
class NewPassword:
    password: str
    current: str = ""


@dataclass(frozen=True, slots=True)
class Credentials:
    name: str
    password: str


@dataclass(frozen=True, slots=True)
class Confirmation:
    confirmed: bool = False


class ErrorAnswer(TypedDict):
    """The answer to a request that was refused or that failed."""

    error: str
    """A sentence to show to the player."""
    code: str
    """The cause, for a program."""
    arguments: dict[str, str | int]
    """The values that the sentence names."""


class EmptyAnswer(TypedDict):
    pass


class AcceptedSeat(RoomLink):
    seat: int


class Invitation(TypedDict):
    link: str
    qr: str
    """The link as a QR code, in a `data:` address."""
    code: str
    join: str
    """The address of the page on which to type the code."""
    other_links: list[str]
    reach: Literal["network", "loopback", "offline"]
    """Whether another device can open the link, and if not, why."""
    command: str
    """The command that starts this server again, open to other devices."""


class AccountName(TypedDict):
    name: str | None


class SamplesKept(TypedDict):
    kept: int


class RankingVerdict(TypedDict):
    unranked: str | None
    """Why the game does not rank, in words. Null if it does."""
    unranked_reasons: list[CodedReason]


class HealthStatus(TypedDict):
    status: Literal["ok"]


def room_link(room: Room) -> RoomLink:
    return {"id": room.header.id, "address": room.address}


class Recognised(TypedDict):
    """The fields of a `Destination`, which are all null if no game knows the data."""

    page: str | None
    route: str | None
    body: dict[str, str] | None
    question: str | None
    playing: bool
    """Whether the asker has a game in progress on the page that asked."""
