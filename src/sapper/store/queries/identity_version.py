"""A counter that rises when a session ends or a seat changes hands. Every process polls it."""

from sqlalchemy import Connection, select

from sapper.store import locks
from sapper.store.tables import roster


def read(connection: Connection) -> int:
    return connection.scalar(select(roster.c.version)) or 0


def increase(connection: Connection) -> None:
    locks.all_players(connection)
    if not connection.execute(roster.update().values(version=roster.c.version + 1)).rowcount:
        connection.execute(roster.insert().values(id=1, version=1))
