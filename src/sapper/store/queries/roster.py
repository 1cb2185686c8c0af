"""A count of the changes to who is who, by which a server learns of another process's."""

from sqlalchemy import Connection, select

from sapper.store import locks
from sapper.store.tables import roster


def version(connection: Connection) -> int:
    return connection.scalar(select(roster.c.version)) or 0


def note_change(connection: Connection) -> None:
    locks.all_players(connection)
    if not connection.execute(roster.update().values(version=roster.c.version + 1)).rowcount:
        connection.execute(roster.insert().values(id=1, version=1))
