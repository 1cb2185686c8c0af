"""A player's latest rooms, for coming back to one."""

import json
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, desc, func, select

from sapper.core.game import Json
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


def unfinished(
    connection: Connection,
    player: str,
    games: Collection[str],
    automatic: Collection[str],
    limit: int,
    skip: int,
) -> list[tuple[str, int]]:
    """The rooms with no result in which the player has moved, or has a friend, the latest first.

    Each comes with the time of its last entry. An entry that begins with an `automatic` kind of
    event is no move.
    """
    by_hand = [
        ~log.c.events.startswith(f'[{{"kind":"{kind}"', autoescape=True) for kind in automatic
    ]
    moved = select(log).where(log.c.room == rooms.c.id, log.c.seat == seats.c.seat, *by_hand)
    last_ms = select(func.max(log.c.at_ms)).where(log.c.room == rooms.c.id).scalar_subquery()
    query = (
        select(rooms.c.id, last_ms.label("last_ms"))
        .distinct()
        .join_from(rooms, seats)
        .where(seats.c.player == player, rooms.c.finished_ms.is_(None), rooms.c.game.in_(games))
        .where(rooms.c.code.is_not(None) | moved.exists())
        .order_by(desc("last_ms"), rooms.c.id)
        .offset(skip)
        .limit(limit)
    )
    return [(room, at_ms) for room, at_ms in connection.execute(query)]
