"""SQLite files: reading one without changing it, and creating one atomically."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine

from sapper.store.driver.failures import DAMAGED
from sapper.store.errors import StoreError

CHECKED_AT_START_BYTES = 16 << 20
"""Reading all of a larger file would slow the start. Its damage shows when a query meets it."""
_SMALLEST_PAGE = 512


@contextmanager
def reading(file: Path) -> Iterator[Connection]:
    """A snapshot of the file, with whatever is still in its write-ahead log."""
    engine = create_engine("sqlite://", creator=lambda: _open(file), poolclass=NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


def examine(file: Path) -> None:
    """The check before a file is opened for writing."""
    if file.is_file():
        check(file, every_page=file.stat().st_size <= CHECKED_AT_START_BYTES)


def check(file: Path, *, every_page: bool = True) -> None:
    size, log = file.stat().st_size, _wal_of(file)
    # SQLite would take so short a file for a new database, and delete its write-ahead log.
    if size < _SMALLEST_PAGE and (size or (log.exists() and log.stat().st_size)):
        raise StoreError("it is damaged, or is not a database")
    with closing(_open(file)) as connection:
        connection.execute("SELECT count(*) FROM sqlite_master")
        (page,) = connection.execute("PRAGMA page_size").fetchone()
        # A full disk can leave part of a page, whose whole is then still in the log.
        if size % page and not (log.exists() and log.stat().st_size):
            raise StoreError(DAMAGED)
        if every_page and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(DAMAGED)


def copy(file: Path, empty: Path) -> None:
    """Copies a snapshot of a database that may be in use. Deleted rows leave no trace in it."""
    with closing(_open(file)) as connection:
        connection.execute("VACUUM INTO ?", [str(empty)])


@contextmanager
def created(file: Path) -> Iterator[Path]:
    """An empty, private draft, which takes the file's name only once it is whole and on disk."""
    _require_free(file)
    with tempfile.TemporaryDirectory(".partial", ".sapper-", file.parent) as folder:
        (draft := Path(folder, "draft")).touch(0o600)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        try:
            os.link(draft, file)  # Unlike a rename, it never replaces a file.
        except OSError:  # A memory stick may not support hard links.
            _require_free(file)
            draft.rename(file)


def _require_free(file: Path) -> None:
    if os.path.lexists(file):
        raise StoreError("that file exists, and a backup never replaces one")


def _open(file: Path) -> sqlite3.Connection:
    if _wal_of(file).exists():
        how = "mode=ro"  # A connection that can write checkpoints the log as it closes.
    elif os.access(file, os.W_OK) and os.access(file.parent, os.W_OK):
        how = "mode=rw"  # A read-only connection would leave an empty log behind.
    else:
        how = "immutable=1"
    return sqlite3.connect(f"{uri_of(file.absolute())}?{how}", uri=True, isolation_level=None)


def uri_of(file: PurePath) -> str:
    """SQLite refuses the `file://host/share` of `Path.as_uri`, and takes `file:////host/share`."""
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    return f"file://{path}" if path.startswith("/") else f"file:///{path}"


def _wal_of(file: Path) -> Path:
    return Path(f"{file}-wal")
