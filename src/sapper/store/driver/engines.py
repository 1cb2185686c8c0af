"""Connections, set up so that both databases behave alike and nothing waits for ever."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Column, Connection, Engine, NullPool, String, Text, create_engine, event
from sqlalchemy.ext.compiler import compiles

from sapper.store.driver import failures
from sapper.store.errors import StoreError
from sapper.store.location import describe

# The database's URL may override these.
_NETWORK = {
    "application_name": "sapper",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
}
# A wait for a lock times out and is tried again, which also ends any deadlock quickly.
_SESSION = (
    "SET statement_timeout = '15s'; SET lock_timeout = '250ms';"
    "SET idle_in_transaction_session_timeout = '15s';"
    "SET default_transaction_isolation = 'read committed'"
)
_LONG_JOB = (
    "SET LOCAL statement_timeout = '30min'; SET LOCAL lock_timeout = '5min';"
    "SET LOCAL idle_in_transaction_session_timeout = '5min'"
)


def url_of(place: Path | URL) -> URL:
    if isinstance(place, Path):
        return URL.create("sqlite", database=str(place))
    return place.set(query={**_NETWORK, **place.query, "client_encoding": "utf8"})


def create(place: Path | URL, **options: Any) -> Engine:
    try:
        engine = create_engine(url_of(place), hide_parameters=True, **options)
    except ImportError:
        raise StoreError(
            "its driver is missing, so install Sapper’s postgres extra,"
            " or run pip install 'psycopg[binary]'"
        ) from None
    event.listen(engine, "connect", _tune_sqlite if isinstance(place, Path) else _tune_postgresql)
    return engine


@contextmanager
def long_job(place: Path | URL, **options: Any) -> Iterator[Connection]:
    """A connection of its own for a migration or a copy. What is not committed is undone."""
    with create(place, poolclass=NullPool, **options).connect() as connection:
        if isinstance(place, URL):
            connection.exec_driver_sql(_LONG_JOB)
        yield connection


@contextmanager
def explained(doing: str, place: Path | URL) -> Iterator[None]:
    """Turns any failure into one sentence, such as "Cannot open the database FILE: why."."""
    try:
        yield
    except failures.FAILURES as error:
        if isinstance(error, _ExplainedError):
            raise
        raise _ExplainedError(f"{doing} {describe(place)}: {failures.cause(error)}.") from error


class _ExplainedError(StoreError):
    pass


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=NORMAL")
    connection.execute("PRAGMA foreign_keys=ON")


def _tune_postgresql(connection: Any, _record: object) -> None:
    connection.execute(_SESSION)
    connection.commit()


@compiles(Text, "postgresql")
@compiles(String, "postgresql")
def _text_as_in_sqlite(_type: String, _compiler: object, **context: Any) -> str:
    """A column of text takes any length and sorts by its bytes, whatever the host's language."""
    return 'TEXT COLLATE "C"' if isinstance(context.get("type_expression"), Column) else "TEXT"
