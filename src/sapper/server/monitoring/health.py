"""Whether the database answers and takes moves, for a load balancer."""

import asyncio
import secrets
from operator import methodcaller

from sqlalchemy import select

from sapper.store import tables
from sapper.store.database import Database
from sapper.store.errors import StoreError

TIMEOUT_SECONDS = 2
PROBE_BYTES = 64 * 1024
"""More than fits into a page's spare room, so that storing it takes space on the disk."""
NO_ANSWER = "The database does not answer."
_QUERY = select(tables.rooms.c.id).limit(1)


class Health:
    """Checks that overlap share one query, so that many at once do not time out."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._probe: asyncio.Task[str | None] | None = None

    async def problem(self) -> str | None:
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._check())
        done, _ = await asyncio.wait([self._probe], timeout=TIMEOUT_SECONDS)
        return done.pop().result() if done else NO_ANSWER

    async def _check(self) -> str | None:
        try:
            await self._database.read(lambda connection: connection.scalar(_QUERY))
        except StoreError:
            return NO_ANSWER
        if self._database.refuses_writes:
            try:
                await self._try_writing()
            except StoreError as error:
                return str(error)
            self._database.note_space()
        return None

    async def _try_writing(self) -> None:
        """A test write. An unhealthy server gets no moves, so nothing else shows its recovery."""
        # An attempt from 1970 counts against nobody, and the next sign-in would delete it.
        table, filler = tables.sign_in_attempts, secrets.token_hex(PROBE_BYTES // 2)
        row = {"id": secrets.token_hex(16), "name_key": filler, "address": "", "at_ms": 0}
        for statement in (table.insert().values(row), table.delete().where(table.c.at_ms == 0)):
            await self._database.write(methodcaller("execute", statement))
