"""A player's latest rooms, for coming back to one."""

import json
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from sapper.game import Json
from sapper.store.tables import log, rooms, seats


@dataclass(frozen=True, slots=True)
class Recent:
    id: str
    finished: bool
    moved: bool
    first_event: Json


def latest(connection: Connection, player: str, game: str, limit: int) -> list[Recent]:
    """The room in which something happened last comes first."""
    start = log.alias()
    query = (
        select(rooms.c.id, rooms.c.finished_ms, func.count(log.c.seat), start.c.events)
        .join_from(rooms, seats)
        .join(log, log.c.room == rooms.c.id)
        .join(start, (start.c.room == rooms.c.id) & (start.c.seq == 0))
        .where(seats.c.player == player, rooms.c.game == game)
        .group_by(rooms.c.id, start.c.events)
        .order_by(func.max(log.c.at_ms).desc(), rooms.c.id)
        .limit(limit)
    )
    return [
        Recent(room, finished_ms is not None, moves > 0, json.loads(events)[0])
        for room, finished_ms, moves, events in connection.execute(query)
    ]


def unfinished(connection: Connection, player: str, limit: int) -> list[str]:
    """A player's rooms with a move made or a friend invited, and no result, the latest first."""
    query = (
        select(rooms.c.id)
        .join_from(rooms, seats)
        .join(log)
        .where(seats.c.player == player, rooms.c.finished_ms.is_(None))
        .where(log.c.seat.is_not(None) | rooms.c.code.is_not(None))
        .group_by(rooms.c.id)
        .order_by(func.max(log.c.at_ms).desc(), rooms.c.id)
        .limit(limit)
    )
    return list(connection.scalars(query))
