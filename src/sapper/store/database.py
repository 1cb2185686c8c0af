"""An open database: reads on a pool of threads, and writes in batches on one."""

import asyncio
import queue
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from sapper.store import schema
from sapper.store.errors import ConflictError, StoreError
from sapper.store.location import describe

Answer = TypeVar("Answer")
_Write = tuple[Callable[[Connection], Any], Future[Any]]


class Database:
    def __init__(self, place: Path | URL) -> None:
        self.shared = isinstance(place, URL)
        """Whether other servers may be using it too."""
        self.url = place if isinstance(place, URL) else URL.create("sqlite", database=str(place))
        self._engine = create_engine(self.url, hide_parameters=True, pool_pre_ping=self.shared)
        if not self.shared:
            event.listen(self._engine, "connect", _tune)
        try:
            with self._engine.connect() as connection:
                # Python's driver would run table changes outside any transaction.
                connection.exec_driver_sql(
                    "SELECT pg_advisory_xact_lock(7277)" if self.shared else "BEGIN IMMEDIATE"
                )
                schema.prepare(connection)
                connection.commit()
                # Only now, because this changes the file, and it might not have been ours.
                if not self.shared:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        except (DBAPIError, StoreError) as error:
            self._engine.dispose()
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise StoreError(f"Cannot open the database {describe(place)}: {cause}.") from error
        self._writes: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_until_closed, daemon=True)
        self._writer.start()

    async def read(self, query: Callable[[Connection], Answer]) -> Answer:
        return await asyncio.to_thread(self._transact, query)

    async def write(self, change: Callable[[Connection], Answer]) -> Answer:
        """Returns once the change is committed. It may be run twice, but counts once."""
        done: Future[Answer] = Future()
        done.set_running_or_notify_cancel()
        self._writes.put((change, done))
        return await asyncio.wrap_future(done)

    def close(self) -> None:
        self._writes.put(None)
        self._writer.join()
        self._engine.dispose()

    def _transact(self, work: Callable[[Connection], Answer]) -> Answer:
        try:
            with self._engine.begin() as connection:
                return work(connection)
        except IntegrityError as error:
            raise ConflictError from error
        except DBAPIError as error:
            raise StoreError(f"The database failed: {error.orig}.") from error

    def _write_until_closed(self) -> None:
        while True:
            waiting = [self._writes.get()]
            waiting += [self._writes.get() for _ in range(self._writes.qsize())]
            if batch := [write for write in waiting if write]:
                self._commit(batch)
            if None in waiting:
                return

    def _commit(self, batch: list[_Write]) -> None:
        try:
            answers = self._transact(lambda connection: [change(connection) for change, _ in batch])
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
            else:  # One bad write must not fail the others.
                for write in batch:
                    self._commit([write])
        else:
            for (_, done), answer in zip(batch, answers, strict=True):
                done.set_result(answer)


def _tune(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=NORMAL")
    connection.execute("PRAGMA foreign_keys=ON")
