"""Which player a cookie stands for. A session's id is the hash of its cookie."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select

from sapper.store import locks
from sapper.store.queries import roster
from sapper.store.tables import sessions

_PLAYER = select(sessions.c.player).where(sessions.c.id == bindparam("id"))


def player_of(connection: Connection, session: str) -> str | None:
    """As `players_of`, but quick enough for every request."""
    row = connection.execute(_PLAYER, {"id": session}).first()
    return row.player if row else session


def players_of(connection: Connection, ids: Collection[str]) -> dict[str, str | None]:
    """A session that never signed in is the guest of its own id. An ended one is nobody."""
    found: dict[str, str | None] = {session: session for session in ids}
    rows = connection.execute(select(sessions).where(sessions.c.id.in_(ids)))
    return found | {row.id: row.player for row in rows}


def begin(connection: Connection, session: str, player: str) -> None:
    connection.execute(sessions.insert().values(id=session, player=player))


def end(connection: Connection, session: str) -> None:
    locks.everyone(connection)
    connection.execute(sessions.delete().where(sessions.c.id == session))
    connection.execute(sessions.insert().values(id=session, player=None))
    roster.note_change(connection)


def end_all(connection: Connection, player: str) -> None:
    locks.everyone(connection)
    connection.execute(sessions.update().where(sessions.c.player == player).values(player=None))
    end(connection, player)  # The cookie that they had as a guest.
