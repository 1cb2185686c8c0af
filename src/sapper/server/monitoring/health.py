"""Whether the database answers, for a load balancer."""

import asyncio

from sqlalchemy import select

from sapper.store import tables
from sapper.store.database import Database
from sapper.store.errors import StoreError

PATIENCE_SECONDS = 2
_QUERY = select(tables.rooms.c.id).limit(1)


class Health:
    """Checks that overlap share one query, or a crowd of them would time itself out."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._probe: asyncio.Task[bool] | None = None

    async def is_good(self) -> bool:
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._ask())
        done, _ = await asyncio.wait([self._probe], timeout=PATIENCE_SECONDS)
        return any(probe.result() for probe in done)

    async def _ask(self) -> bool:
        try:
            await self._database.read(lambda connection: connection.scalar(_QUERY))
        except StoreError:
            return False
        return True
