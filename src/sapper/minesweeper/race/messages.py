"""The JSON of a race. The JavaScript's types are made from it."""

from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

RaceStatus = Literal["waiting", "countdown", "running", "finished"]
RacerStatus = Literal["waiting", "racing", "frozen", "cleared", "out"]
"""A "waiting" racer has no game in the latest round. One who is "out" did not clear the board."""
Pace = Literal["casual", "steady", "quick"]


@dataclass(frozen=True, slots=True)
class NewRace:
    size: str = "intermediate"
    name: str = ""
    rounds: int = 3
    sudden_death: bool = False
    listed: bool = False
    """Whether the lobby shows it."""
    host_races: bool = True
    rivals: tuple[Pace, ...] = ()
    ghost: str | None = None
    """The id of a finished game. The race is then one round on its layout, for its maker alone."""


@dataclass(frozen=True, slots=True)
class RacerName:
    name: str = ""


@dataclass(frozen=True, slots=True)
class RaceChanges:
    """What the host can change between rounds, or at any time for `locked` and `listed`."""

    locked: bool | None = None
    listed: bool | None = None
    host_races: bool | None = None
    rivals: tuple[Pace, ...] | None = None


class RaceLink(TypedDict):
    id: str
    address: str
    code: str


class Racer(TypedDict):
    seat: int
    name: str
    computer: Pace | Literal["ghost"] | None
    left: bool
    """Whether they have left, after taking part in a round."""
    status: RacerStatus
    progress: float
    """From 0 to 1, in the latest round."""
    place: int | None
    """In the latest round: so far while it runs, and final when it is finished."""
    time_ms: int | None
    """In the latest round, once the board is cleared."""
    points: int
    total_ms: int
    """Over the finished rounds. It breaks a tie in points."""
    standing: int
    """The place by points and total time."""


class RoundEntry(TypedDict):
    seat: int
    game: str
    place: int
    progress: float
    time_ms: int | None
    mines_hit: int
    points: int
    cutoff_ms: int
    """The time into the round after which no move counted. A computer's game can go on past it."""


class Race(TypedDict):
    """The answer to `GET /api/races/ID`, and each message on `/api/races/ID/socket`."""

    id: str
    status: RaceStatus
    """Of the latest round."""
    round: int
    """The latest round's number, from 1. It is 0 before the first."""
    rounds: int
    over: bool
    size: str
    level: str | None
    sudden_death: bool
    locked: bool
    listed: bool
    host_seat: int
    """It is among the racers only if the host races."""
    host_away: bool
    is_host: bool
    can_start: bool
    """Whether the asker may start a round or race again: the host, or a racer if they are away."""
    seat: int | None
    """The asker's own, if they race."""
    removed: bool
    """Whether the host has removed the asker."""
    game: str | None
    """The asker's own game in the latest round."""
    starts_ms: int | None
    ends_ms: int | None
    now_ms: int
    racers: list[Racer]
    """In the order in which they joined."""
    results: list[list[RoundEntry]]
    """Each finished round, by place."""
    next_race: str | None
    """The id of the race that "Race again" has made."""
