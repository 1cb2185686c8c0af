"""A room as it is stored: who sits in it, the entries of its log, and who is connected."""

from collections.abc import Sequence
from dataclasses import dataclass

from sapper.core.game import Json, Seat


@dataclass(frozen=True, slots=True)
class Occupant:
    """Who sits in a seat: a player, the computer at some level, or nobody yet."""

    player: str | None = None
    name: str | None = None
    computer: str | None = None


@dataclass(frozen=True, slots=True)
class Header:
    id: str
    game: str
    seats: tuple[Occupant, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """One command's consequences. Entry 0 starts the game."""

    seq: int
    at_ms: int
    events: Sequence[Json]
    seat: Seat | None = None
    command_id: str | None = None


@dataclass(frozen=True, slots=True)
class PresenceSnapshot:
    """Where a room's seats are connected, as one of several processes finds it stored."""

    mine: frozenset[Seat]
    """Connected to that process."""
    elsewhere: frozenset[Seat]
    left_ms: dict[Seat, int]
    """When each last left any process."""
    served_since_ms: int
    """The end of the last outage."""
