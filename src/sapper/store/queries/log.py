"""Queries on rooms and their logs."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy import ARRAY, Connection, String, any_, bindparam, func, literal, select

from sapper.core.codec import to_text
from sapper.core.game import Json, Seat
from sapper.core.i18n import msgid
from sapper.core.room_log import Entry, Header, Occupant
from sapper.store import tables
from sapper.store.driver import batching
from sapper.store.errors import StoreError

EVENTS_VERSION = 1

_APPEND = tables.log.insert()
_HEADER = (
    select(tables.rooms.c.game, tables.seats)
    .join_from(tables.rooms, tables.seats)
    .where(tables.rooms.c.id == bindparam("room"))
    .order_by("seat")
)


def create(connection: Connection, header: Header, start: Entry, code: str | None) -> None:
    room = {"id": header.id, "game": header.game, "created_ms": start.at_ms, "code": code}
    connection.execute(tables.rooms.insert(), room)
    seats = [{"room": header.id, "seat": n, **asdict(who)} for n, who in enumerate(header.seats)]
    connection.execute(tables.seats.insert(), seats)
    append(connection, header.id, start, finishes=False)


def extend(connection: Connection, room: str, entries: Sequence[Entry]) -> None:
    """Appends many entries at once, none of which finishes the game."""
    if entries:
        connection.execute(tables.log.insert(), [_row(room, entry) for entry in entries])


def encode(entries: Sequence[Entry]) -> list[Json]:
    """Rows for `append_encoded`. They cross from a worker in a fraction of the entries' time."""
    return [_row("", entry) for entry in entries]


def append_encoded(connection: Connection, room: str, rows: Sequence[Json]) -> None:
    for row in rows:
        batching.defer(connection, _APPEND, {**row, "room": room})


def _row(room: str, entry: Entry) -> Json:
    return {
        "room": room,
        "seq": entry.seq,
        "at_ms": entry.at_ms,
        "seat": entry.seat,
        "command_id": entry.command_id,
        "version": EVENTS_VERSION,
        "events": to_text(entry.events),
    }


def append(connection: Connection, room: str, entry: Entry, *, finishes: bool) -> None:
    batching.defer(connection, _APPEND, _row(room, entry))
    if finishes:
        this_room = tables.rooms.update().where(tables.rooms.c.id == room)
        connection.execute(this_room.values(finished_ms=entry.at_ms))


def set_occupant(connection: Connection, room: str, number: Seat, who: Occupant) -> None:
    seats = tables.seats
    this_seat = seats.update().where(seats.c.room == room, seats.c.seat == number)
    connection.execute(this_seat.values(asdict(who)))


def attend(connection: Connection, room: str, at_ms: int) -> None:
    """Stores a heartbeat: at this time, a server was watching for the room's timeout."""
    rooms = tables.rooms
    behind = select(rooms.c.id).where(
        rooms.c.id == room, func.coalesce(rooms.c.attended_ms, 0) < at_ms
    )
    # Two processes' batches would deadlock if each waited for a room that the other attends.
    free = behind.with_for_update(skip_locked=True, key_share=True).correlate(None)
    connection.execute(rooms.update().where(rooms.c.id.in_(free)).values(attended_ms=at_ms))


def stop_attending(connection: Connection, room: str) -> None:
    rooms = tables.rooms
    connection.execute(rooms.update().where(rooms.c.id == room).values(attended_ms=None))


def unattended(connection: Connection, since_ms: int) -> list[str]:
    """The rooms that can time out, but have had no heartbeat since then."""
    rooms = tables.rooms.c
    query = select(rooms.id).where(rooms.finished_ms.is_(None), rooms.attended_ms < since_ms)
    return list(connection.scalars(query))


def last_seqs(connection: Connection, rooms: Sequence[str]) -> dict[str, int]:
    """The last `seq` of each room. For PostgreSQL only."""
    ids, log = tables.rooms.c.id, tables.log
    last = select(func.max(log.c.seq)).where(log.c.room == ids).scalar_subquery()
    query = select(ids, last).where(ids == any_(literal(rooms, ARRAY(String))))
    return dict(connection.execute(query).all())


def attended_ms(connection: Connection, room: str) -> int:
    query = select(tables.rooms.c.attended_ms).where(tables.rooms.c.id == room)
    return connection.scalar(query) or 0


def find_by_code(connection: Connection, code: str) -> Header | None:
    rooms = tables.rooms
    query = select(rooms.c.id).where(rooms.c.code == code, rooms.c.finished_ms.is_(None))
    room = connection.scalar(query)
    return header(connection, room) if room else None


def header(connection: Connection, room: str) -> Header | None:
    rows = connection.execute(_HEADER, {"room": room}).all()
    seats = tuple(Occupant(row.player, row.name, row.computer) for row in rows)
    return Header(room, rows[0].game, seats) if rows else None


def entries(connection: Connection, room: str, after: int = -1) -> list[Entry]:
    log = tables.log
    query = select(log).where(log.c.room == room, log.c.seq > after).order_by(log.c.seq)
    rows = connection.execute(query).all()
    if any(row.version > EVENTS_VERSION for row in rows):
        raise StoreError(msgid("A newer Sapper wrote this game, so update Sapper first."))
    return [
        Entry(row.seq, row.at_ms, json.loads(row.events), row.seat, row.command_id) for row in rows
    ]


def set_parent(connection: Connection, room: str, parent: str) -> None:
    rooms = tables.rooms
    connection.execute(rooms.update().where(rooms.c.id == room).values(parent=parent))
