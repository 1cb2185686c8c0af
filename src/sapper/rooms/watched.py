"""Imports that are only watched: rooms with the player's seat, but with no result.

The seat makes such a room follow a sign-in, and go when a history is deleted. Otherwise it
expires, unless the player claims it.
"""

import asyncio
import logging
from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection, select

from sapper.records import results
from sapper.records.rows import StoredResult, read_results
from sapper.rooms.clock import now_ms
from sapper.store import locks, tables
from sapper.store.database import Database
from sapper.store.errors import StoreError
from sapper.store.queries import identity_version, seating
from sapper.store.tables import seats, watched

KEPT_DAYS = 7
SWEEP_SECONDS = 3600
BATCH_ROOMS = 10
"""Few enough for one transaction not to hold up other players' moves."""
PAUSE_SECONDS = 0.01

_KEPT_MS = KEPT_DAYS * 24 * 3600 * 1000
_logger = logging.getLogger(__name__)


def add(
    connection: Connection, room: str, digest: str, result: StoredResult | None, at_ms: int
) -> None:
    row = {"room": room, "digest": digest, "expires_ms": at_ms + _KEPT_MS}
    kept = result and vars(result) | {"player": ""}  # Only the seat says whose room it is.
    connection.execute(watched.insert(), row | {"result": kept})


def renew(connection: Connection, room: str, at_ms: int) -> None:
    connection.execute(watched.update().filter_by(room=room).values(expires_ms=at_ms + _KEPT_MS))


def find(connection: Connection, player: str, digest: str) -> str | None:
    watcher = select(seats.c.player).where(seats.c.room == watched.c.room).scalar_subquery()
    query = select(watched.c.room).where(watched.c.digest == digest, watcher == player)
    room: str | None = connection.scalar(query.limit(1))
    return room


def claim(connection: Connection, player: str, rooms: Collection[str]) -> int:
    """Puts those of the rooms that the player watches into their history, and counts them."""
    locks.all_players_shared(connection)
    locks.player(connection, player)
    watcher = select(seats.c.player).where(seats.c.room == watched.c.room).scalar_subquery()
    query = select(watched).where(watched.c.room.in_(rooms), watcher == player)
    claimed = 0
    for row in connection.execute(query.where(watched.c.result.is_not(None))).all():
        result = StoredResult(**row.result | {"room": row.room, "player": player})
        if results.store(connection, result):
            connection.execute(watched.delete().filter_by(room=row.room))
            claimed += 1
        else:  # A sign-in has brought together two copies of the file.
            connection.execute(watched.update().filter_by(room=row.room).values(result=None))
    return claimed


def disown(connection: Connection, player: str, rooms: Collection[str]) -> int:
    """Undoes `claim`, and counts the games. The caller must `results.recount` in the end."""
    locks.all_players(connection)
    query = select(tables.results).where(tables.results.c.room.in_(rooms))
    imports = [it for it in read_results(connection, query) if it.digest and it.player == player]
    results.delete(connection, player, [it.room for it in imports])
    for result in imports:
        assert result.digest is not None
        add(connection, result.room, result.digest, result, now_ms())
        if result.ranked:
            results.rank_next_copy(connection, result.digest)
    return len(imports)


async def expire_forever(database: Database) -> None:
    while True:
        try:
            while rooms := await database.read(partial(expired, at_ms=now_ms())):
                await database.write(partial(_delete, rooms=rooms))
                await asyncio.sleep(PAUSE_SECONDS)
        except StoreError as error:
            _logger.error("Watched replays are not yet deleted: %s", error)
        await asyncio.sleep(SWEEP_SECONDS)


def expired(connection: Connection, at_ms: int) -> list[str]:
    query = select(watched.c.room).where(watched.c.expires_ms < at_ms)
    return list(connection.scalars(query.limit(BATCH_ROOMS)))


def _delete(connection: Connection, rooms: Collection[str]) -> None:
    locks.all_players(connection)
    # One may have been claimed or renewed since it was found.
    still = watched.c.room.in_(rooms), watched.c.expires_ms < now_ms()
    seating.delete_rooms(connection, connection.scalars(select(watched.c.room).where(*still)).all())
    identity_version.increase(connection)
