"""Sends the rows that many writes of one transaction add in a single round trip."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, Executable, event

_WAITING = "waiting rows"


def defer(connection: Connection, statement: Executable, row: Mapping[str, Any]) -> None:
    """Runs the statement before the next one that is not deferred, or else before the commit.

    Rows are grouped by the statement's identity, so pass one that was built once.
    """
    if (waiting := connection.info.get(_WAITING)) is None:
        connection.execute(statement, row)
    else:
        waiting.setdefault(statement, []).append(row)


def enable(engine: Engine) -> None:
    event.listen(engine, "before_execute", _send)


@contextmanager
def gathering(connection: Connection) -> Iterator[None]:
    info = connection.info
    info[_WAITING] = {}
    try:
        yield
        _send(connection)
    finally:
        info.pop(_WAITING, None)


def _send(connection: Connection, *_: object) -> None:
    if waiting := connection.info.get(_WAITING):
        connection.info[_WAITING] = {}
        for statement, rows in waiting.items():
            connection.execute(statement, rows)
