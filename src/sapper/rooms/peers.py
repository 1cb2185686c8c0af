"""Keeps this process's rooms in step with the other processes on the same PostgreSQL."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection

from sapper.rooms import clock
from sapper.rooms.timekeeper import OUTAGE_MS
from sapper.store.errors import NoSuchRoomError, StoreError
from sapper.store.notify import Link, database_time_ns
from sapper.store.queries import log, presence

if TYPE_CHECKING:
    from sapper.rooms.room import Room

BEAT_SECONDS = 1
POLL_SECONDS = 2
"""The net under notices, which are lost when their sender dies or their listener reconnects."""
GATHER_SECONDS = 0.025
"""The pause after a notice, so that a busy process sends one for many moves."""
SEATS = "seats"
"""A notice's word is `ROOM:SEQ` after a move, and `ROOM:seats` when a player comes or goes."""

_logger = logging.getLogger(__name__)


class Peers:
    def __init__(
        self, url: URL, rooms: Mapping[str, "Room"], adopt: Callable[[str], Awaitable[None]]
    ) -> None:
        self._id = secrets.token_hex(8)
        self._link = Link(url, self._id)
        self._rooms = rooms
        self._adopt = adopt
        self._news: dict[str, int] = {}
        self._has_news = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    async def start(self) -> None:
        await self._link.run(self._give_sign_of_life)
        self._link.listen(self._hear, connected=lambda: self._spawn(self._poll))
        self._spawn(partial(_repeat, self._beat, BEAT_SECONDS))
        self._spawn(partial(_repeat, self._poll, POLL_SECONDS))
        self._spawn(partial(_repeat, self._send_news, GATHER_SECONDS))

    def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        self._link.close()

    def announce(self, room: "Room") -> None:
        self._news[room.header.id] = room.seq
        self._has_news.set()

    async def compare_presence(self, room: "Room") -> None:
        """Stores who is connected to this process, and tells the room who is to the others."""
        room_id, here = room.header.id, room.audience.seats_here()

        def exchange(connection: Connection) -> presence.PresenceSnapshot:
            now = clock.now_ms()
            look = partial(presence.sightings, connection, [room_id], self._id, now)
            if (found := look()[room_id]).mine == here:
                return found
            for seat in found.mine ^ here:
                presence.mark(connection, room_id, seat, self._id, None if seat in here else now)
            self._link.tell(connection, [f"{room_id}:{SEATS}"])
            return look()[room_id]

        room.observe(await self._link.run(exchange))

    def compare_presence_soon(self, room: "Room") -> None:
        self._spawn(partial(self.compare_presence, room))

    def _hear(self, words: list[str]) -> None:
        for room_id, _, what in (word.partition(":") for word in words):
            if room := self._rooms.get(room_id):
                if what == SEATS:
                    self.compare_presence_soon(room)
                elif int(what) > room.seq:
                    self._spawn(room.catch_up)

    async def _send_news(self) -> None:
        await self._has_news.wait()
        self._has_news.clear()
        words, self._news = [f"{room}:{seq}" for room, seq in self._news.items()], {}
        with suppress(StoreError):  # The others' polls make up for it.
            await self._link.run(partial(self._link.tell, words=words))

    async def _poll(self) -> None:
        heads = await self._link.run(partial(log.heads, rooms=list(self._rooms)))
        for room_id, seq in heads.items():
            if (room := self._rooms.get(room_id)) and seq > room.seq:
                self._spawn(room.catch_up)
        matches = {room_id: room for room_id, room in self._rooms.items() if room.match.friends}
        look = partial(presence.sightings, room_ids=matches, server=self._id, now_ms=clock.now_ms())
        for room_id, found in (await self._link.run(look)).items():
            room = matches[room_id]
            room.observe(found)
            if found.mine != room.audience.seats_here() and not room.deleted:
                self.compare_presence_soon(room)

    async def _beat(self) -> None:
        await self._link.run(self._give_sign_of_life)
        left = partial(log.unattended, since_ms=clock.now_ms() - OUTAGE_MS)
        for room_id in await self._link.run(left):
            self._spawn(partial(self._adopt, room_id))

    def _give_sign_of_life(self, connection: Connection) -> None:
        clock.set_by(partial(database_time_ns, connection))
        presence.beat(connection, self._id, clock.now_ms())

    def _spawn(self, work: Callable[[], Awaitable[object]]) -> None:
        if not self._closed:
            self._tasks.add(task := asyncio.create_task(_attempt(work)))
            task.add_done_callback(self._tasks.discard)


async def _repeat(work: Callable[[], Awaitable[object]], pause_seconds: float) -> None:
    while True:
        await _attempt(work)
        await asyncio.sleep(pause_seconds)


async def _attempt(work: Callable[[], Awaitable[object]]) -> None:
    """Whatever fails here is tried again by the next poll or beat."""
    try:
        await work()
    except NoSuchRoomError:
        pass  # It has just been deleted.
    except Exception as error:
        unforeseen = not isinstance(error, StoreError)
        _logger.warning("Out of step with the other processes: %s", error, exc_info=unforeseen)
