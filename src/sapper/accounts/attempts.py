"""Limits the guessing of passwords. The count is in the database, so all processes share it."""

import secrets

from sqlalchemy import Connection, and_, func, select

from sapper.store import locks
from sapper.store.tables import sign_in_attempts as attempts

WINDOW_MINUTES = 10
AT_NAME_FROM_ADDRESS = 10
AT_NAME = 50
FROM_ADDRESS = 300
"""Enough for a class of 30 behind one address, in which everyone uses all their own tries."""


def take(connection: Connection, name_key: str, address: str, at_ms: int) -> bool:
    """Counts an attempt before it is checked, so that a burst is limited. False past a limit."""
    locks.hold(connection, "attempts")
    connection.execute(attempts.delete().where(attempts.c.at_ms <= at_ms - WINDOW_MINUTES * 60_000))
    at_name, from_address = attempts.c.name_key == name_key, attempts.c.address == address
    for which, limit in (
        (and_(at_name, from_address), AT_NAME_FROM_ADDRESS),
        (at_name, AT_NAME),
        (from_address, FROM_ADDRESS),
    ):
        if connection.execute(select(func.count()).where(which)).scalar_one() >= limit:
            return False
    row = {"id": secrets.token_hex(16), "name_key": name_key, "address": address, "at_ms": at_ms}
    connection.execute(attempts.insert(), row)
    return True


def forgive(connection: Connection, name_key: str, address: str | None = None) -> None:
    """Forgets the attempts at a name: those from one address, or else all."""
    locks.hold(connection, "attempts")
    at_name = attempts.delete().where(attempts.c.name_key == name_key)
    connection.execute(at_name if address is None else at_name.where(attempts.c.address == address))
