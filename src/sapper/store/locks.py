"""Keeps a read and the write that follows from it together, when several processes write.

A lock lasts until its transaction ends. SQLite needs none, because it has one writer at a time.
"""

import hashlib

from sqlalchemy import BigInteger, Connection, bindparam, func, select

_KEY = bindparam("key", type_=BigInteger)
_ALONE = select(func.pg_advisory_xact_lock(_KEY))
_SHARED = select(func.pg_advisory_xact_lock_shared(_KEY))


def hold(connection: Connection, name: str, *, shared: bool = False) -> None:
    if connection.dialect.name == "postgresql":
        key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        connection.execute(_SHARED if shared else _ALONE, {"key": key})


def everyone(connection: Connection) -> None:
    """For a change to who is who. These are rare, and may touch any player's rows."""
    hold(connection, "players")


def against_reseating(connection: Connection) -> None:
    """Keeps out those who lock `everyone`, and nobody else."""
    hold(connection, "players", shared=True)


def player(connection: Connection, player_id: str) -> None:
    """For one player's results. It comes after `against_reseating`."""
    hold(connection, f"player {player_id}")
