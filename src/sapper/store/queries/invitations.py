"""The invitations that their makers chose to list in the lobby."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from sapper.store.tables import rooms, seats


class Listed(NamedTuple):
    room: str
    game: str
    maker: str
    name: str | None


def add(connection: Connection, room: str, until_ms: int) -> None:
    connection.execute(rooms.update().where(rooms.c.id == room).values(listed_until_ms=until_ms))


def renew(connection: Connection, room: str, until_ms: int, made_after_ms: int) -> bool:
    """False if it was never listed, or is too old to be listed still."""
    renewable = rooms.c.listed_until_ms.is_not(None), rooms.c.created_ms > made_after_ms
    update = rooms.update().where(rooms.c.id == room, *renewable)
    return connection.execute(update.values(listed_until_ms=until_ms)).rowcount > 0


def listed(connection: Connection, now_ms: int, limit: int) -> list[Listed]:
    """Those that can still be accepted, the newest first."""
    other = seats.alias()
    is_open = other.c.room == rooms.c.id, other.c.player.is_(None), other.c.computer.is_(None)
    query = (
        select(rooms.c.id, rooms.c.game, seats.c.player, seats.c.name)
        .join_from(rooms, seats)
        .where(rooms.c.listed_until_ms > now_ms, rooms.c.finished_ms.is_(None))
        .where(seats.c.player.is_not(None), select(other).where(*is_open).exists())
        .order_by(rooms.c.created_ms.desc(), rooms.c.id)
    )
    return [Listed(*row) for row in connection.execute(query.limit(limit))]
