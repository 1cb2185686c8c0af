"""An open database: reads on a pool of threads, and writes in batches on one."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from sapper.core.i18n import msgid
from sapper.store.driver import engines, failures
from sapper.store.driver.writer import IN_DOUBT, Writer
from sapper.store.errors import UnavailableError
from sapper.store.setup import upgrade

Answer = TypeVar("Answer")

READ_RETRY_SECONDS = 2
"""Long enough for PostgreSQL to restart."""
TIMEOUT_SECONDS = 20
"""A frozen PostgreSQL keeps its connections open, and enforces none of its own time limits."""


class Database:
    def __init__(self, place: Path | URL) -> None:
        self.shared = isinstance(place, URL)
        """Whether other servers may be using it too."""
        self.url = engines.url_of(place)
        with engines.explained("Cannot open the database", place):
            upgrade.bring_up_to_date(place)
            readers = {"pool_size": 8, "max_overflow": 0, "pool_timeout": 10}
            options = {"isolation_level": "AUTOCOMMIT", **readers} if self.shared else {}
            self._reading = engines.create(place, pool_use_lifo=True, **options)
            self._writing = engines.create(place, pool_size=1)
            self._writing.connect().close()
        self._writer = Writer(self._writing)

    @property
    def refuses_writes(self) -> bool:
        """Whether the file is damaged, or the disk has been full since `note_space`."""
        return self._writer.lacks_space or self._writer.damage is not None

    def note_space(self) -> None:
        self._writer.lacks_space = False

    async def read(self, query: Callable[[Connection], Answer]) -> Answer:
        """The query may be run twice."""
        reading = asyncio.to_thread(self._read_with_retries, query)
        return await self._with_timeout(reading, msgid("The database stopped answering."))

    async def write(self, change: Callable[[Connection], Answer]) -> Answer:
        """Returns once the change is committed. It may be run twice, but counts once."""
        writing: asyncio.Future[Answer] = self._writer.submit(change)
        return await self._with_timeout(writing, IN_DOUBT)

    def close(self) -> None:
        self._writer.close()
        self._reading.dispose()
        self._writing.dispose()

    async def _with_timeout(self, work: Awaitable[Answer], message: str) -> Answer:
        if not self.shared:
            return await work
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await work
        except TimeoutError:
            raise UnavailableError(message) from None

    def _read_with_retries(self, query: Callable[[Connection], Answer]) -> Answer:
        deadline = time.monotonic() + READ_RETRY_SECONDS
        while True:
            try:
                with self._reading.begin() as connection:
                    return query(connection)
            except (DBAPIError, PoolTimeoutError) as error:
                if failures.is_damage(error):
                    self._writer.damage = error
                temporary = failures.is_outage(error) or failures.is_contention(error)
                if not temporary or time.monotonic() > deadline:
                    raise failures.for_players(error) from error
                time.sleep(0.05)
