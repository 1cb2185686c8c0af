"""Keeps this process's rooms in step with the other processes on the same PostgreSQL."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial

from sqlalchemy import URL, Connection

from sapper.core.room_log import PresenceSnapshot
from sapper.rooms import clock
from sapper.rooms.cluster.base import Cluster, Replica
from sapper.rooms.state import RoomState
from sapper.rooms.timekeeper import OUTAGE_MS
from sapper.store.errors import NoSuchRoomError, StoreError
from sapper.store.notify import Notifier, database_time_ns
from sapper.store.queries import log, presence

HEARTBEAT_SECONDS = 1
POLL_SECONDS = 2
"""How often to poll for missed moves. A NOTIFY is lost if its sender dies or we reconnect."""
BATCH_SECONDS = 0.025
"""The pause after a NOTIFY, so that a busy process sends one for many moves."""
SEATS = "seats"
"""A NOTIFY holds `ROOM:SEQ` after a move, and `ROOM:seats` when a player comes or goes."""

_logger = logging.getLogger("sapper.rooms.peers")


class PostgresCluster(Cluster):
    has_peers = True

    def __init__(
        self, url: URL, rooms: Mapping[str, Replica], adopt: Callable[[str], Awaitable[None]]
    ) -> None:
        """`adopt` loads a room that can time out, when no process attends to it any more."""
        self._id = secrets.token_hex(8)
        self._notifier = Notifier(url, self._id)
        self._rooms = rooms
        self._adopt = adopt
        self._unsent: dict[str, int] = {}
        self._has_unsent = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    async def start(self) -> None:
        await self._notifier.run(self._store_heartbeat)
        self._notifier.listen(self._on_notify, connected=lambda: self._spawn(self._poll))
        self._spawn(partial(_repeat, self._heartbeat, HEARTBEAT_SECONDS))
        self._spawn(partial(_repeat, self._poll, POLL_SECONDS))
        self._spawn(partial(_repeat, self._send_announcements, BATCH_SECONDS))

    def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        self._notifier.close()

    def announce(self, state: RoomState) -> None:
        self._unsent[state.header.id] = state.seq
        self._has_unsent.set()

    async def catch_up(self, room: Replica) -> None:
        await room.log.catch_up()

    async def sync_presence(self, room: Replica) -> None:
        if not room.room_state.match.friends:
            return
        room_id, here = room.room_state.header.id, room.audience.seats_here()

        def exchange(connection: Connection) -> PresenceSnapshot:
            now = clock.now_ms()
            read = partial(presence.snapshots, connection, [room_id], self._id, now)
            if (found := read()[room_id]).mine == here:
                return found
            for seat in found.mine ^ here:
                presence.mark(connection, room_id, seat, self._id, None if seat in here else now)
            self._notifier.send(connection, [f"{room_id}:{SEATS}"])
            return read()[room_id]

        _show_presence(room, await self._notifier.run(exchange))

    def sync_presence_soon(self, room: Replica) -> None:
        if room.room_state.match.friends:
            self._spawn(partial(self.sync_presence, room))

    def _on_notify(self, items: list[str]) -> None:
        for room_id, _, what in (item.partition(":") for item in items):
            if room := self._rooms.get(room_id):
                if what == SEATS:
                    self.sync_presence_soon(room)
                elif int(what) > room.room_state.seq:
                    self._spawn(partial(self.catch_up, room))

    async def _send_announcements(self) -> None:
        await self._has_unsent.wait()
        self._has_unsent.clear()
        items, self._unsent = [f"{room}:{seq}" for room, seq in self._unsent.items()], {}
        with suppress(StoreError):  # The others' polls make up for it.
            await self._notifier.run(partial(self._notifier.send, items=items))

    async def _poll(self) -> None:
        heads = await self._notifier.run(partial(log.last_seqs, rooms=list(self._rooms)))
        for room_id, seq in heads.items():
            if (room := self._rooms.get(room_id)) and seq > room.room_state.seq:
                self._spawn(partial(self.catch_up, room))
        matches = {
            room_id: room for room_id, room in self._rooms.items() if room.room_state.match.friends
        }
        read = partial(presence.snapshots, room_ids=matches, server=self._id, now_ms=clock.now_ms())
        for room_id, found in (await self._notifier.run(read)).items():
            room = matches[room_id]
            _show_presence(room, found)
            if found.mine != room.audience.seats_here() and not room.room_state.deleted:
                self.sync_presence_soon(room)

    async def _heartbeat(self) -> None:
        await self._notifier.run(self._store_heartbeat)
        unattended = partial(log.unattended, since_ms=clock.now_ms() - OUTAGE_MS)
        for room_id in await self._notifier.run(unattended):
            self._spawn(partial(self._adopt, room_id))

    def _store_heartbeat(self, connection: Connection) -> None:
        clock.set_by(partial(database_time_ns, connection))
        presence.heartbeat(connection, self._id, clock.now_ms())

    def _spawn(self, work: Callable[[], Awaitable[object]]) -> None:
        if not self._closed:
            self._tasks.add(task := asyncio.create_task(_attempt(work)))
            task.add_done_callback(self._tasks.discard)


def _show_presence(room: Replica, stored: PresenceSnapshot) -> None:
    room.audience.set_stored_presence(stored)
    room.timekeeper.start()  # The offer of a rematch lapses when its maker leaves.


async def _repeat(work: Callable[[], Awaitable[object]], pause_seconds: float) -> None:
    while True:
        await _attempt(work)
        await asyncio.sleep(pause_seconds)


async def _attempt(work: Callable[[], Awaitable[object]]) -> None:
    """Whatever fails here is tried again by the next poll or heartbeat."""
    try:
        await work()
    except NoSuchRoomError:
        pass  # It has just been deleted.
    except Exception as error:
        unforeseen = not isinstance(error, StoreError)
        _logger.warning("Out of step with the other processes: %s", error, exc_info=unforeseen)
