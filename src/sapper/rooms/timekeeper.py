"""What falls due in a room with no command: a timeout, an outage, a lapsed offer, a call-off."""

import asyncio
import logging
from functools import partial
from typing import TYPE_CHECKING

from sapper.rooms import match
from sapper.rooms import match_events as ev
from sapper.rooms.clock import now_ms
from sapper.store.database import Database
from sapper.store.errors import StoreError
from sapper.store.queries import log

if TYPE_CHECKING:
    from sapper.rooms.room import Room

BEAT_MS = 1000
"""How often a room with a running clock notes in the database that a server is watching it."""
OUTAGE_MS = 2 * BEAT_MS

_logger = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, room: "Room", database: Database) -> None:
        self._room = room
        self._database = database
        self._task: asyncio.Task[None] | None = None
        self._attended_ms = 0

    def attended(self, at_ms: int) -> None:
        self._attended_ms = max(self._attended_ms, at_ms)

    async def wake(self) -> None:
        """Records whatever fell due while the room was not in memory."""
        while self._task is None and self._is_needed():
            async with self._room.writing():
                if not await self.settle(now_ms()):
                    self.start()

    def start(self) -> None:
        if self._task is None and self._is_needed():
            self._task = asyncio.create_task(self._watch())

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def settle(self, at_ms: int) -> bool:
        """Records the next thing that is due, and says whether there was one."""
        room = self._room
        if self._offer_has_lapsed():
            await room.compare_presence()  # Its maker may have just come to another process.
            if self._offer_has_lapsed():
                await room.record([ev.RematchDropped()], at_ms)
                return True
        if (call_off_ms := self._call_off_ms()) is not None and at_ms >= call_off_ms:
            await room.record(room.ending(match.CALLED_OFF, at_ms), at_ms)
            return True
        clock, deadline = room.match.clock, room.match.deadline_ms
        if clock is None or clock.running is None or deadline is None:
            return False
        now = now_ms()
        if now - self._attended_ms > OUTAGE_MS:  # Another process may have watched meanwhile.
            self.attended(await self._database.read(partial(log.attended_ms, room=room.header.id)))
        if now - self._attended_ms > OUTAGE_MS:
            now = now_ms()  # The read may have waited for the database to come back.
            await room.record([match.clock_after_outage(clock, self._attended_ms, now)], now)
        elif at_ms >= deadline:
            await room.record(room.ending(ev.Ended(1 - clock.running, "time"), at_ms), at_ms)
        else:
            return False
        return True

    def _offer_has_lapsed(self) -> bool:
        offer = self._room.match.offer
        return offer is not None and not self._room.audience.is_present(offer)

    def _call_off_ms(self) -> int | None:
        room = self._room
        return room.match.call_off_at_ms(room.result) if room.match.clock else None

    def _is_needed(self) -> bool:
        timed = self._room.match.deadline_ms is not None or self._call_off_ms() is not None
        return timed or self._offer_has_lapsed()

    async def _watch(self) -> None:
        while self._is_needed():
            try:
                await self._beat()
            except Exception as error:
                address, unforeseen = self._room.address, not isinstance(error, StoreError)
                _logger.error("The time at %s is not kept: %s", address, error, exc_info=unforeseen)
                await asyncio.sleep(BEAT_MS / 1000)
        self._task = None

    async def _beat(self) -> None:
        room = self._room
        async with room.writing():
            await self.settle(now := now_ms())
        if (deadline := room.match.deadline_ms) is not None:
            await self._database.write(partial(log.attend, room=room.header.id, at_ms=now))
            self.attended(now)
            await asyncio.sleep(min(BEAT_MS, deadline - now_ms()) / 1000)
        elif (call_off_ms := self._call_off_ms()) is not None:
            await asyncio.sleep(min(BEAT_MS, call_off_ms - now_ms()) / 1000)
