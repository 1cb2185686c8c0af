"""Which player a cookie stands for. A session's id is the hash of its cookie."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from sapper.core.i18n import tr
from sapper.store import locks
from sapper.store.queries import identity_version
from sapper.store.tables import players, sessions

HANDOVER_MS = 30_000
"""How long a browser's new cookie may still be on its way, or its requests carry the old one."""

_PLAYER = select(sessions.c.player).where(sessions.c.id == bindparam("id"))
_PASSWORD = select(players.c.password_hash).where(players.c.id == bindparam("id"))
_REPLACED = "replaced"
"""In place of a player, a replaced session holds `replaced:ACCOUNT:MS`."""


class SessionEndedError(Exception):
    """The request raced with a sign-in, a sign-out or a new password. Nothing was done."""

    def __init__(self) -> None:
        super().__init__(tr("This browser has just been signed in or out. Try again in a moment."))


@dataclass(frozen=True, slots=True)
class Session:
    player: str | None
    """None once the session has ended."""
    successor: str | None = None
    """If it ended because its browser was sent a new cookie, the account of that cookie."""
    replaced_ms: int = 0

    def is_just_replaced(self, now_ms: int) -> bool:
        return self.successor is not None and now_ms - self.replaced_ms < HANDOVER_MS


def read(connection: Connection, session: str) -> Session:
    """A session that never signed in is the guest of its own id."""
    row = connection.execute(_PLAYER, {"id": session}).first()
    return _parse(row.player) if row else Session(session)


def players_of(connection: Connection, ids: Collection[str]) -> dict[str, str | None]:
    found: dict[str, str | None] = {session: session for session in ids}
    rows = connection.execute(select(sessions).where(sessions.c.id.in_(ids)))
    return found | {row.id: _parse(row.player).player for row in rows}


def require_reachable(connection: Connection, player: str) -> None:
    """Call it before storing anything under a player's id, in the same transaction.

    If a guest has signed in or out since the request began, no cookie leads to their id any more.
    """
    locks.all_players_shared(connection)
    guest_cookie_ended = read(connection, player).player is None
    if guest_cookie_ended and connection.scalar(_PASSWORD, {"id": player}) is None:
        raise SessionEndedError


def was_just_issued(connection: Connection, player: str, now_ms: int) -> bool:
    """Whether some browser has just been sent a new cookie for this account."""
    recent = _replaced(player, now_ms - HANDOVER_MS), _replaced(player, now_ms)
    query = select(sessions.c.id).where(sessions.c.player.between(*recent))
    return connection.scalar(query.limit(1)) is not None


def begin(
    connection: Connection, session: str, player: str, replacing: str | None, at_ms: int
) -> None:
    """Also ends the session that the browser had before."""
    if replacing:
        _close(connection, replacing, _replaced(player, at_ms))
    connection.execute(sessions.insert().values(id=session, player=player))


def end(connection: Connection, session: str) -> None:
    _close(connection, session, None)


def end_all(connection: Connection, player: str) -> None:
    locks.all_players(connection)
    connection.execute(sessions.update().where(sessions.c.player == player).values(player=None))
    end(connection, player)  # The cookie that they had as a guest.


def _close(connection: Connection, session: str, stored: str | None) -> None:
    locks.all_players(connection)
    connection.execute(sessions.delete().where(sessions.c.id == session))
    connection.execute(sessions.insert().values(id=session, player=stored))
    identity_version.increase(connection)


def _replaced(player: str, at_ms: int) -> str:
    return f"{_REPLACED}:{player}:{at_ms:015}"


def _parse(stored: str | None) -> Session:
    if stored is None or not stored.startswith(f"{_REPLACED}:"):
        return Session(stored)
    _, successor, at_ms = stored.split(":")
    return Session(None, successor, int(at_ms))
