"""The boards of races and days, and until when each is secret."""

from sqlalchemy import Connection, select

from sapper.store.tables import shared_boards


def add(connection: Connection, key: str, until_ms: int) -> None:
    """Call this in the transaction that stores the board's first game, or before it."""
    connection.execute(shared_boards.insert().values(key=key, secret_until_ms=until_ms))


def reveal(connection: Connection, key: str, at_ms: int) -> None:
    still_secret = shared_boards.c.key == key, shared_boards.c.secret_until_ms > at_ms
    connection.execute(shared_boards.update().where(*still_secret).values(secret_until_ms=at_ms))


def secret_until_ms(connection: Connection, key: str) -> int | None:
    """None if no race or day has had this board."""
    query = select(shared_boards.c.secret_until_ms).filter_by(key=key)
    until_ms: int | None = connection.scalar(query)
    return until_ms
