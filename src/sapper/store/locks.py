"""PostgreSQL advisory locks, which make a read and the write that follows from it atomic.

A lock lasts until its transaction ends. SQLite needs none, because it has one writer at a time.
"""

import hashlib

from sqlalchemy import BigInteger, Connection, bindparam, func, select

_KEY = bindparam("key", type_=BigInteger)
_EXCLUSIVE = select(func.pg_advisory_xact_lock(_KEY))
_SHARED = select(func.pg_advisory_xact_lock_shared(_KEY))


def hold(connection: Connection, name: str, *, shared: bool = False) -> None:
    if connection.dialect.name == "postgresql":
        key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        connection.execute(_SHARED if shared else _EXCLUSIVE, {"key": key})


def all_players(connection: Connection) -> None:
    """Exclusive. For signing in, renaming and deleting, which may touch any player's rows."""
    hold(connection, "players")


def all_players_shared(connection: Connection) -> None:
    """Blocks `all_players`, but not the other holders of this shared lock."""
    hold(connection, "players", shared=True)


def player(connection: Connection, player_id: str) -> None:
    """For one player's results. It comes after `all_players_shared`."""
    hold(connection, f"player {player_id}")
