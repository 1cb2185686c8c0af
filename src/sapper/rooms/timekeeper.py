"""Records what falls due in a room with no command: a timeout, an outage or a lapsed offer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from sapper.rooms.audience import Audience
from sapper.rooms.clock import now_ms
from sapper.rooms.log_writer import LogWriter
from sapper.rooms.match import clocks
from sapper.rooms.match import events as ev
from sapper.rooms.state import RoomState
from sapper.store.database import Database
from sapper.store.errors import StoreError
from sapper.store.queries import log

HEARTBEAT_MS = 1000
"""How often a room that can time out notes in the database that a server is attending to it."""
OUTAGE_MS = 2 * HEARTBEAT_MS
"""A longer gap between heartbeats is an outage, which counts against nobody."""

_logger = logging.getLogger(__name__)


class Timekeeper:
    def __init__(
        self,
        state: RoomState,
        writer: LogWriter,
        database: Database,
        audience: Audience,
        sync_presence: Callable[[], Awaitable[None]],
    ) -> None:
        self._state, self._writer, self._database = state, writer, database
        self._audience, self._sync_presence = audience, sync_presence
        self._task: asyncio.Task[None] | None = None
        self._heartbeat_ms = 0
        self._closed = False

    def start(self) -> None:
        if self._task is None and self._is_needed():
            self._task = asyncio.create_task(self._run())

    def close(self) -> None:
        self._closed = True
        if self._task:
            self._task.cancel()

    async def record_overdue(self) -> None:
        """Records whatever fell due while the room was not in memory."""
        while self._task is None and self._is_needed():
            async with self._writer.writing():
                if not await self.record_due(now_ms()):
                    self.start()

    async def record_due(self, at_ms: int) -> bool:
        """Records the next thing that is due, and says whether there was one."""
        state = self._state
        if self._offer_has_lapsed():
            await self._sync_presence()  # Its maker may have just come to another process.
            if self._offer_has_lapsed():
                await self._writer.record([ev.RematchDropped()], at_ms)
                return True
        if state.timeout_ms is None:
            return False
        now = now_ms()
        if now - self._attended_ms > OUTAGE_MS:  # Another process may have attended meanwhile.
            stored_ms = await self._database.read(partial(log.attended_ms, room=state.header.id))
            self._heartbeat_ms = max(self._heartbeat_ms, stored_ms)
        if (timeout_ms := state.timeout_ms) is None:  # The seats changed during the read.
            return False
        if now - self._attended_ms > OUTAGE_MS:
            now = now_ms()  # The read may have waited for the database to come back.
            clock = clocks.after_outage(state.match, self._attended_ms, now)
            await self._writer.record([clock], now)
        elif at_ms >= timeout_ms:
            await self._writer.record(state.decide_timeout(at_ms), at_ms)
        else:
            return False
        return True

    @property
    def _attended_ms(self) -> int:
        """The last time at which a server is known to have been running this room."""
        return max(self._heartbeat_ms, self._state.latest_ms, self._state.begun_ms)

    def _offer_has_lapsed(self) -> bool:
        offer = self._state.match.offer
        return offer is not None and not self._audience.is_present(offer)

    def _is_needed(self) -> bool:
        pending = self._state.timeout_ms is not None or self._offer_has_lapsed()
        return pending and not self._closed

    async def _run(self) -> None:
        while self._is_needed():
            try:
                await self._tick()
            except Exception as error:
                address, unforeseen = self._state.address, not isinstance(error, StoreError)
                _logger.error("The time at %s is not kept: %s", address, error, exc_info=unforeseen)
                await asyncio.sleep(HEARTBEAT_MS / 1000)
        self._task = None

    async def _tick(self) -> None:
        async with self._writer.writing():
            await self.record_due(now := now_ms())
        if (timeout_ms := self._state.timeout_ms) is not None:
            await self._database.write(partial(log.attend, room=self._state.header.id, at_ms=now))
            self._heartbeat_ms = max(self._heartbeat_ms, now)
            await asyncio.sleep(min(HEARTBEAT_MS, timeout_ms - now_ms()) / 1000)
