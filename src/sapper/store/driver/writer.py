"""The one thread that writes. All the writes that are queued share a transaction."""

import asyncio
import queue
import random
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError

from sapper.core.i18n import msgid
from sapper.store.driver import batching, failures
from sapper.store.driver.receipts import Receipts
from sapper.store.errors import ConflictError, NoSuchRoomError, UnavailableError

RETRY_SECONDS = 5
"""How long a batch is tried again while the database is down or its rows are locked."""
MAX_BATCH = 256
BATCH_PAUSE_SECONDS = 0.008
"""The pause after a batch of several writes, so that the next is larger. One write has none."""
IN_DOUBT = msgid("The database stopped answering, so the change may or may not be saved.")


class _Write(NamedTuple):
    change: Callable[[Connection], Any]
    done: asyncio.Future[Any]


class Writer:
    def __init__(self, engine: Engine) -> None:
        batching.enable(engine)
        self.damage: Exception | None = None
        """Once a file has shown damage, nothing more is written to it."""
        self.lacks_space = False
        """Set when a write meets a full disk. A later one may fit by luck, so none clears it."""
        self._engine = engine
        self._receipts = Receipts() if engine.dialect.name == "postgresql" else None
        self._numbers = count()
        self._writes: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write_until_closed, daemon=True)
        self._thread.start()

    def submit(self, change: Callable[[Connection], Any]) -> asyncio.Future[Any]:
        """The change is made even if its future is cancelled."""
        done: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        # The caller's context goes along, so that a refusal is raised in the caller's language.
        context = copy_context()
        self._writes.put(_Write(lambda connection: context.run(change, connection), done))
        return done

    def close(self) -> None:
        self._writes.put(None)
        self._thread.join(2 * RETRY_SECONDS if self._receipts else None)

    def _write_until_closed(self) -> None:
        while True:
            waiting = [self._writes.get()]
            more = min(self._writes.qsize(), MAX_BATCH - 1)
            waiting += [self._writes.get() for _ in range(more)]
            if batch := [write for write in waiting if write]:
                self._commit(batch, time.monotonic() + RETRY_SECONDS)
            if len(batch) < len(waiting):
                return
            if len(batch) > 1 and self._writes.qsize() < len(batch):
                time.sleep(BATCH_PAUSE_SECONDS)

    def _commit(self, batch: list[_Write], deadline: float) -> None:
        try:
            answers = self._commit_with_retries(batch, deadline)
        except Exception as error:
            if failures.is_damage(error):
                self.damage = error
            if failures.is_lack_of_space(error):
                self.lacks_space = True
            if len(batch) == 1 or isinstance(error, _BatchError):
                _resolve_futures(batch, [_as_store_error(error) for _ in batch], failed=True)
            else:  # One bad write must not fail the others.
                self._commit(batch[: len(batch) // 2], deadline)
                self._commit(batch[len(batch) // 2 :], deadline)
        else:
            _resolve_futures(batch, answers, failed=False)

    def _commit_with_retries(self, batch: list[_Write], deadline: float) -> list[Any]:
        if self.damage:
            raise _BatchError(failures.for_players(self.damage))
        number = next(self._numbers)
        in_doubt: list[Any] | None = None  # The answers of a commit that was not confirmed.
        while True:
            try:
                with self._engine.connect() as connection:
                    if not self._receipts:
                        # Python's driver would begin only at the first change, after the reads.
                        connection.exec_driver_sql("BEGIN IMMEDIATE")
                    elif not self._receipts.claim(connection, number):
                        assert in_doubt is not None
                        return in_doubt
                    in_doubt = None
                    with batching.deferring(connection):
                        answers = [write.change(connection) for write in batch]
                    in_doubt = answers if self._receipts else None
                    connection.commit()
                    return answers
            except DBAPIError as error:
                if time.monotonic() > deadline and not isinstance(error, IntegrityError):
                    why = (
                        failures.for_players(error)
                        if in_doubt is None
                        else UnavailableError(IN_DOUBT)
                    )
                    raise _BatchError(why) from error
                # A smaller batch holds fewer locks, so it is divided before it is tried again.
                locked_out = failures.is_contention(error) and len(batch) == 1
                if not (in_doubt is not None or failures.is_outage(error) or locked_out):
                    raise
                time.sleep(random.uniform(0, 0.1))


class _BatchError(Exception):
    """Fails every write of a batch, none of which may be tried again."""

    def __init__(self, why: Exception) -> None:
        self.why = why


def _resolve_futures(batch: list[_Write], answers: list[Any], *, failed: bool) -> None:
    """Wakes the event loop once for the whole batch."""

    def deliver(loop: asyncio.AbstractEventLoop) -> None:
        for (_, done), answer in zip(batch, answers, strict=True):
            if done.get_loop() is loop and not done.cancelled():
                (done.set_exception if failed else done.set_result)(answer)

    for loop in {write.done.get_loop() for write in batch}:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(deliver, loop)


def _as_store_error(error: Exception) -> Exception:
    if isinstance(error, _BatchError):
        return error.why
    if not isinstance(error, DBAPIError):
        return error
    if failures.is_missing_room(error):
        return NoSuchRoomError()
    meaning = ConflictError() if isinstance(error, IntegrityError) else failures.for_players(error)
    meaning.__cause__ = error
    return meaning
