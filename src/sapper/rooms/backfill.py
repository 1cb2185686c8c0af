"""Gives results to the games that were stored before their kind had any, and tallies too."""

import logging

from sqlalchemy import Connection, select

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.records import results, tallies
from sapper.rooms.hub import Hub
from sapper.rooms.state import RoomState
from sapper.store import locks
from sapper.store.errors import StoreError
from sapper.store.queries import log
from sapper.store.tables import rooms, unscored

BATCH = 200

_logger = logging.getLogger(__name__)


async def backfill(hub: Hub) -> None:
    """Each batch is one transaction, so it goes on from where it was stopped."""

    def score_batch(connection: Connection) -> int:
        if connection.scalar(select(unscored).limit(1)) is None:
            return 0
        locks.all_players(connection)
        began = select(rooms.c.created_ms).where(rooms.c.id == unscored.c.room).scalar_subquery()
        oldest = select(unscored.c.room).order_by(began, unscored.c.room).limit(BATCH)
        batch = connection.scalars(oldest).all()
        for room_id in batch:
            try:
                _score(connection, room_id)
            except (MalformedError, StoreError) as error:
                _logger.warning("The game %s is left out of the statistics: %s", room_id, error)
            connection.execute(unscored.delete().where(unscored.c.room == room_id))
        return len(batch)

    while await hub.database.write(tallies.count_uncounted):
        pass
    while await hub.database.write(score_batch) == BATCH:
        pass


def _score(connection: Connection, room_id: str) -> None:
    if header := log.header(connection, room_id):
        entries = log.entries(connection, room_id)
        room = RoomState(GAMES[header.game], header, entries)
        finished_ms = connection.scalar(select(rooms.c.finished_ms).where(rooms.c.id == room_id))
        at_ms = finished_ms or entries[-1].at_ms
        results.record(connection, room_id, room.game, room.result, at_ms)
