"""Sends the rows that many writes of one transaction add in a single round trip."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, Insert, event

_WAITING = "waiting rows"
_ROWS_PER_STATEMENT = 100


def defer(connection: Connection, statement: Insert, row: Mapping[str, Any]) -> None:
    """Runs the statement before the next one that is not deferred, or else before the commit.

    Rows are grouped by the statement's identity, so pass one that was built once. It must be a
    plain insert, and its rows must all give the same columns, as text, numbers or None.
    """
    if (waiting := connection.info.get(_WAITING)) is None:
        connection.execute(statement, row)
    else:
        waiting.setdefault(statement, []).append(row)


def enable(engine: Engine) -> None:
    event.listen(engine, "before_execute", _send)


@contextmanager
def deferring(connection: Connection) -> Iterator[None]:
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
            for start in range(0, len(rows), _ROWS_PER_STATEMENT):
                _insert(connection, statement.table.name, rows[start : start + _ROWS_PER_STATEMENT])


def _insert(connection: Connection, table: str, rows: list[Mapping[str, Any]]) -> None:
    # For `executemany`, a driver releases the GIL after each row, and then waits for a busy
    # event loop to hand it back.
    names = list(rows[0])
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    marks = ",".join([f"({','.join([mark] * len(names))})"] * len(rows))
    values = tuple(row[name] for row in rows for name in names)
    connection.exec_driver_sql(f"INSERT INTO {table} ({','.join(names)}) VALUES {marks}", values)
