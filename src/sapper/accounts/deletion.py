"""Deletes a history in short transactions, so that other players' moves go in between.

A game with someone else stays theirs. Every other game goes. A marker row in `sessions`
records that a deletion has begun, so that it is finished even after a crash.
"""

import asyncio
import logging
import time
from functools import partial

from sqlalchemy import Connection, func, select

from sapper.accounts.sessions import require_reachable
from sapper.records import daily_attempts, progress, results
from sapper.store import locks
from sapper.store.database import Database
from sapper.store.errors import StoreError
from sapper.store.queries import identity_version, seating
from sapper.store.tables import log, rooms, seats, sessions, standings, tallies

BATCH_ROOMS = 50
BATCH_MOVES = 2000
RESUME_SECONDS = 60
"""How often to look for a deletion that a failure or another process's death has left."""

_MARKER = "deleting:"
"""Followed by the player, the marker's id. Its value is the `created_ms` of the last room."""

_logger = logging.getLogger(__name__)


async def delete_history(database: Database, player: str) -> None:
    """Games that the player starts meanwhile are kept."""
    until_ms = await database.read(partial(_latest_room_ms, player=player))
    await database.write(partial(_begin, player=player, until_ms=until_ms))
    await _finish(database, player)


async def resume_forever(database: Database) -> None:
    while True:
        try:
            for player in await database.read(_unfinished):
                await _finish(database, player)
        except StoreError as error:
            _logger.error("A history is not yet deleted: %s", error)
        await asyncio.sleep(RESUME_SECONDS)


def is_under_way(connection: Connection, player: str) -> bool:
    return _until_ms(connection, player) is not None


async def _finish(database: Database, player: str) -> None:
    while True:
        began = time.monotonic()
        if not await database.write(partial(_delete_batch, player=player)):
            return
        await asyncio.sleep(time.monotonic() - began)  # Others have the writer half the time.


def _begin(connection: Connection, player: str, until_ms: int) -> None:
    locks.all_players(connection)
    require_reachable(connection, player)
    _drop_marker(connection, player)
    connection.execute(sessions.insert().values(id=_MARKER + player, player=str(until_ms)))
    for table in (tallies, standings):
        connection.execute(table.delete().where(table.c.player == player))


def _delete_batch(connection: Connection, player: str) -> bool:
    """Says whether there is more to do."""
    locks.all_players(connection)
    if (until_ms := _until_ms(connection, player)) is None:  # Another process has finished it.
        return False
    if not (batch := _next_rooms(connection, player, until_ms)):
        results.recount(connection, player)
        progress.delete(connection, player)  # Last, since some of it is worked out from games.
        _drop_marker(connection, player)
        identity_version.increase(connection)
        return False
    seating.hold_rooms(connection, batch)
    results.delete(connection, player, batch)
    daily_attempts.keep_as_used(connection, batch, until_ms)
    seating.leave_rooms(connection, player, batch)
    return True


def _next_rooms(connection: Connection, player: str, until_ms: int) -> list[str]:
    created_ms = select(rooms.c.created_ms).where(rooms.c.id == seats.c.room).scalar_subquery()
    last_seq = select(func.max(log.c.seq)).where(log.c.room == seats.c.room).scalar_subquery()
    query = select(seats.c.room, last_seq).where(seats.c.player == player, created_ms <= until_ms)
    batch, moves = [], 0
    for room, length in connection.execute(query.limit(BATCH_ROOMS)).all():
        if moves < BATCH_MOVES:
            batch.append(room)
            moves += length or 0
    return batch


def _latest_room_ms(connection: Connection, player: str) -> int:
    query = select(func.max(rooms.c.created_ms)).join_from(rooms, seats)
    return connection.scalar(query.where(seats.c.player == player)) or 0


def _until_ms(connection: Connection, player: str) -> int | None:
    stored = connection.scalar(select(sessions.c.player).where(sessions.c.id == _MARKER + player))
    return None if stored is None else int(stored)


def _unfinished(connection: Connection) -> list[str]:
    markers = select(sessions.c.id).where(sessions.c.id.between(_MARKER, _MARKER + "~"))
    return [marker.removeprefix(_MARKER) for marker in connection.scalars(markers)]


def _drop_marker(connection: Connection, player: str) -> None:
    connection.execute(sessions.delete().where(sessions.c.id == _MARKER + player))
