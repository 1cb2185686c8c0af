"""A race as it is stored: a row in `rooms`, with seats and a log, but of no listed game.

Codes, backups, signing in, renaming and deleting a history therefore treat it as any other room.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import reduce
from typing import NamedTuple

from sqlalchemy import Connection, String, bindparam, func, select

from sapper.core.codec import encode
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr
from sapper.core.room_log import Entry, Header, Occupant
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race.rules import Change
from sapper.minesweeper.race.state import RaceState, apply, fold
from sapper.rooms import codes
from sapper.rooms.clock import now_ms
from sapper.store import locks, tables
from sapper.store.errors import NoSuchRoomError
from sapper.store.queries import invitations, log, seating

RACE = "race"
"""In the `game` column, and so the first part of a race's address."""
HOST_AWAY_MS = 45_000
MAX_ENTRIES = 2000
ANY_SERVER = "any"
"""In `presence`, on the row whose `left_ms` is when a race's host was last seen."""

_ID = bindparam("race", type_=String)
_REVISION = select(
    select(func.max(tables.log.c.seq)).where(tables.log.c.room == _ID).scalar_subquery(),
    select(tables.roster.c.version).scalar_subquery(),
    select(func.max(tables.presence.c.left_ms)).filter_by(room=_ID).scalar_subquery(),
)


class NoSuchRaceError(NoSuchRoomError):
    def __str__(self) -> str:
        return tr("There is no race at this address.")


class Revision(NamedTuple):
    """One cheap query's worth of facts, which change whenever the stored race may have."""

    seq: int | None
    identity_version: int | None
    host_seen_ms: int | None


@dataclass(frozen=True, slots=True)
class StoredRace:
    id: str
    state: RaceState
    revision: Revision
    seq: int

    @property
    def address(self) -> str:
        return f"/{RACE}/{self.id}"

    def host_away(self, at_ms: int) -> bool:
        deleted = self.state.seats[self.state.host].player is None
        return deleted or at_ms - (self.revision.host_seen_ms or 0) >= HOST_AWAY_MS


def load(connection: Connection, race_id: str, known: StoredRace | None = None) -> StoredRace:
    """With a `known` copy, the log is read only if it or some seat has changed since."""
    if not codes.is_id(race_id):
        raise NoSuchRaceError
    # The revision is read first and the seats last, so that neither is ahead of what follows it.
    revision = Revision(*connection.execute(_REVISION, {"race": race_id}).one())
    if known and known.revision[:2] == revision[:2]:
        return StoredRace(race_id, known.state, revision, known.seq)
    entries, header = log.entries(connection, race_id), log.header(connection, race_id)
    if not entries or header is None or header.game != RACE:
        raise NoSuchRaceError
    events = (ev.EVENTS.decode(event) for entry in entries for event in entry.events)
    seats = tuple(Occupant() if who.player == seating.GONE else who for who in header.seats)
    return StoredRace(race_id, fold(events, seats), revision, entries[-1].seq)


def code_of(connection: Connection, race_id: str) -> str:
    """As it is shown, with its hyphen."""
    code = connection.scalar(select(tables.rooms.c.code).filter_by(id=race_id))
    if code is None:
        raise NoSuchRaceError
    return codes.spell(code)


def create(connection: Connection, start: Change) -> str:
    """Returns the new race's id."""
    seats = [start.seats[seat] for seat in sorted(start.seats)]
    header = Header(codes.new_id(), RACE, tuple(seats))
    log.create(connection, header, _entry(0, start), codes.new_code())
    note_host(connection, header.id, 0)
    _store_listing(connection, header.id, start)
    return header.id


def update(connection: Connection, race_id: str, decide: Callable[[StoredRace], Change]) -> None:
    """Reads, decides and writes under the race's lock, so that its commands take turns."""
    locks.all_players_shared(connection)
    locks.hold(connection, f"race {race_id}")
    race = load(connection, race_id)
    if not (change := decide(race)).events:
        return
    _check_length(race, change)
    for seat, who in change.seats.items():
        if seat < len(race.state.seats):
            stored = tables.seats.update().filter_by(room=race_id, seat=seat)
            connection.execute(stored.values(name=who.name))
        else:
            connection.execute(tables.seats.insert().values(room=race_id, seat=seat, **asdict(who)))
    _store_listing(connection, race_id, change)
    finishes = reduce(apply, change.events, race.state).over and not race.state.over
    log.append(connection, race_id, _entry(race.seq + 1, change), finishes=finishes)


def note_host(connection: Connection, race_id: str, seat: int) -> None:
    """Stores that the host is here now."""
    locks.hold(connection, f"race {race_id}")
    seen = {"room": race_id, "seat": seat, "server": ANY_SERVER, "left_ms": now_ms()}
    connection.execute(tables.presence.delete().filter_by(room=race_id))
    connection.execute(tables.presence.insert(), seen)
    invitations.renew(connection, race_id, now_ms() + HOST_AWAY_MS, made_after_ms=0)


def _store_listing(connection: Connection, race_id: str, change: Change) -> None:
    """As an invitation's, a race's entry in the lobby expires unless its host renews it."""
    for event in change.events:
        if isinstance(event, ev.Configured):
            until_ms = now_ms() + HOST_AWAY_MS if event.listed else None
            row = tables.rooms.update().filter_by(id=race_id)
            connection.execute(row.values(listed_until_ms=until_ms))


def _entry(seq: int, change: Change) -> Entry:
    return Entry(seq, now_ms(), [encode(event) for event in change.events])


def _check_length(race: StoredRace, change: Change) -> None:
    """A race at the limit can still be played to its end."""
    of_rounds = ev.RoundStarted | ev.RoundStopped | ev.RoundFinished
    needed = of_rounds | ev.EndedEarly | ev.Removed | ev.Continued
    if race.seq >= MAX_ENTRIES and not isinstance(change.events[0], needed):
        raise IllegalMoveError(
            "This race has been changed too often. Make a new one.", "too_many_changes"
        )
