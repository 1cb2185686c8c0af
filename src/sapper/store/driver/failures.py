"""What a database driver's errors mean, in words for a host or a player."""

import errno
import sqlite3

from sqlalchemy.exc import DBAPIError, OperationalError, SQLAlchemyError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from sapper.core.i18n import msgid
from sapper.store.errors import StoreError, UnavailableError

FAILURES = (SQLAlchemyError, sqlite3.Error, OSError, StoreError)
DAMAGED = msgid("it is damaged, so restore a backup to a new place")
FULL = msgid("the disk is full")
FAILING = msgid("the disk is full or failing")
BUSY = msgid("it is too busy, so try again")

_CAUSES = {
    "SQLITE_CORRUPT": DAMAGED,
    "SQLITE_NOTADB": msgid("it is damaged, or is not a database"),
    "SQLITE_FULL": FULL,
    "SQLITE_IOERR": FAILING,
    "SQLITE_BUSY": BUSY,
    "53100": FULL,
    "XX001": DAMAGED,
    "XX002": DAMAGED,
    "40001": BUSY,  # Serialization failure.
    "40P01": BUSY,  # Deadlock.
    "55P03": BUSY,  # Lock timeout.
    "57014": msgid("it took too long to answer"),
}


def cause(error: BaseException) -> str:
    """A clause that can follow a colon."""
    original = _original(error)
    if isinstance(original, OSError):
        full = original.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return FULL if full else str(original.strerror).lower()
    if isinstance(original, PoolTimeoutError):
        return BUSY
    # Later lines may quote a row.
    first_line = " ".join(str(original).partition("\n")[0].split())
    return _CAUSES.get(_code(original), first_line.rstrip("."))


def for_players(error: BaseException) -> StoreError:
    """The error to show to a player, which does not say where the database is."""
    if is_outage(error):
        return UnavailableError(msgid("The database cannot be reached just now."))
    kind = UnavailableError if is_contention(error) else StoreError
    return kind(msgid("The database failed: {cause}."), cause=cause(error))


def is_outage(error: BaseException) -> bool:
    """Whether a connection to PostgreSQL was lost, or could not be made."""
    if not isinstance(error, DBAPIError) or isinstance(error.orig, sqlite3.Error):
        return False
    unanswered = isinstance(error, OperationalError) and not _code(error.orig)
    return error.connection_invalidated or unanswered


def is_contention(error: BaseException) -> bool:
    return _CAUSES.get(_code(_original(error))) == BUSY


def is_damage(error: BaseException) -> bool:
    return _code(_original(error)) in ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def is_lack_of_space(error: BaseException) -> bool:
    return _CAUSES.get(_code(_original(error))) in (FULL, FAILING)


def is_missing_room(error: BaseException) -> bool:
    """Whether a foreign key was broken. Every one of them refers to `rooms`."""
    original = _original(error)
    on_sqlite = getattr(original, "sqlite_errorname", None) == "SQLITE_CONSTRAINT_FOREIGNKEY"
    return on_sqlite or _code(original) == "23503"


def _original(error: BaseException) -> BaseException:
    return error.orig if isinstance(error, DBAPIError) and error.orig else error


def _code(original: BaseException | None) -> str:
    if name := getattr(original, "sqlite_errorname", None):
        return "_".join(name.split("_")[:2])
    return getattr(original, "sqlstate", None) or ""
