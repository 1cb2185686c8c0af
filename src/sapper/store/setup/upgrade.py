"""Makes a database ready for use, once however many processes start together."""

import logging
from contextlib import suppress
from itertools import count
from pathlib import Path

from sqlalchemy import URL, Connection
from sqlalchemy.exc import OperationalError

from sapper.store import locks, tables
from sapper.store.driver import engines, receipts
from sapper.store.errors import StoreError
from sapper.store.setup import files, schema

WAL_RETRIES = 20

_logger = logging.getLogger("sapper.store.upgrade")  # Hosts filter their logs by this name.


def bring_up_to_date(place: Path | URL) -> None:
    if isinstance(place, Path):
        files.examine(place)
    with engines.long_job(place) as connection:
        begin_schema_change(connection)
        if isinstance(place, Path):
            _prepare_file(connection, place)
        else:
            schema.prepare(connection)
            receipts.drop_old(connection)
            connection.commit()


def begin_schema_change(connection: Connection) -> None:
    """Begins a transaction that may change tables, and makes other starting processes wait."""
    if connection.dialect.name == "sqlite":
        # Python's driver would run table changes outside any transaction.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif connection.exec_driver_sql("SHOW server_encoding").scalar() not in ("UTF8", "SQL_ASCII"):
        raise StoreError("it cannot hold every name, so create it with the encoding UTF8")
    locks.hold(connection, "schema")


def _prepare_file(connection: Connection, file: Path) -> None:
    copy = None
    if (revision := schema.revision(connection)) and revision < tables.REVISION:
        copy = _unused_name(file, f"before-{tables.REVISION}")
        files.check(file)
        with files.created(copy) as draft:
            files.copy(file, draft)
    try:
        schema.prepare(connection)
        connection.commit()
    except Exception:
        if copy:  # The file is as it was, and a copy for each failed start would fill the disk.
            copy.unlink()
        raise
    if copy:
        _logger.warning("The database was upgraded. A backup from before is at %s", copy)
    # Only now, because this changes the file, and it might not have been ours.
    _switch_to_wal(connection)


def _switch_to_wal(connection: Connection) -> None:
    """SQLite refuses this at once while another process writes. BEGIN IMMEDIATE waits for that."""
    for _ in range(WAL_RETRIES):
        with suppress(OperationalError):
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        connection.rollback()
    connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _unused_name(file: Path, label: str) -> Path:
    labels = (label if n == 1 else f"{label}-{n}" for n in count(1))
    return next(name for it in labels if not (name := Path(f"{file}.{it}")).exists())
