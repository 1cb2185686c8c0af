"""Keeps a room's state equal to what is stored. An entry is stored first, and only then applied."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection

from sapper.accounts import sessions
from sapper.core import chance
from sapper.core.game import IllegalMoveError, Seat
from sapper.core.room_log import Entry, Occupant
from sapper.records import results
from sapper.rooms.match import events as ev
from sapper.rooms.match import rules
from sapper.rooms.new_room import NewRoom
from sapper.rooms.state import RoomState, Step
from sapper.store.database import Database
from sapper.store.errors import ConflictError, NoSuchRoomError
from sapper.store.queries import log


class LogWriter:
    def __init__(
        self,
        state: RoomState,
        database: Database,
        on_step: Callable[[Step, bool], None],
        on_deleted: Callable[[], None],
        *,
        has_peers: bool,
    ) -> None:
        """`on_step` gets each step once it is applied, and whether this process wrote it."""
        self.lock = asyncio.Lock()
        self._state, self._database = state, database
        self._on_step, self._on_deleted = on_step, on_deleted
        self._has_peers = has_peers

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        """Holds the lock. A block that loses a race ends early, and may try again.

        It also ends early if the room turns out to be deleted.
        """
        async with self.lock:
            try:
                yield
            except NoSuchRoomError:
                pass
            except (ConflictError, IllegalMoveError) as error:
                await self.catch_up_or_raise(error)

    async def record(
        self,
        events: Sequence[Any],
        at_ms: int,
        seat: Seat | None = None,
        command_id: str | None = None,
    ) -> None:
        """Stores one entry, and then applies it. The caller holds the lock."""
        state = self._state
        step = state.prepare(events, at_ms, seat, command_id)
        room_id, result = state.header.id, state.result_after(step)
        finishes = result is not None and not state.result
        counts = finishes or state.starts_to_count(step)
        extra_writes = [self._extra_write(event, at_ms) for event in step.match_events]

        def store(connection: Connection) -> None:
            log.append(connection, room_id, step.entry, finishes=finishes)
            for write in filter(None, extra_writes):
                write(connection)
            if counts:
                results.record(connection, room_id, step.game, result, at_ms)

        await self._write(store)
        state.apply(step)
        self._on_step(step, True)

    async def record_joining(self, player: str, name: str | None, at_ms: int) -> None:
        """Gives the open seat to a player. The caller holds the lock."""
        state, who = self._state, Occupant(player, name)
        joined = rules.join(state.match, state.result, player)
        step, seats = state.prepare([joined], at_ms), list(state.match.seats)

        def store(connection: Connection) -> None:
            log.append(connection, state.header.id, step.entry, finishes=False)
            sessions.require_reachable(connection, player)
            log.set_occupant(connection, state.header.id, joined.seat, who)

        await self._write(store)
        seats[joined.seat] = who
        state.set_seats(tuple(seats))
        state.apply(step)
        self._on_step(step, True)

    async def catch_up(self) -> None:
        """Applies what other processes have written. It takes the lock only if there is any."""
        if missed := await self._read_missed():
            async with self.lock:
                await self._apply_missed(missed)

    async def catch_up_or_raise(self, error: Exception) -> None:
        """A lost race or a refusal stands only if no other process has written meanwhile."""
        may_be_behind = self._has_peers or isinstance(error, ConflictError)
        if not (may_be_behind and (missed := await self._read_missed())):
            raise error
        await self._apply_missed(missed)

    async def reload_seats(self) -> None:
        # Only a friend's joining can race with this. Otherwise a slow deal may hold the lock.
        async with nullcontext() if self._state.match.open_seat is None else self.lock:
            await self._read_seats()

    async def _write(self, store: Callable[[Connection], None]) -> None:
        try:
            await self._database.write(store)
        except NoSuchRoomError:
            self._mark_deleted()
            raise

    def _extra_write(self, event: ev.Event, at_ms: int) -> Callable[[Connection], object] | None:
        """What else must be written in an event's transaction."""
        header, match = self._state.header, self._state.match
        if isinstance(event, ev.Clock) and event.running is not None and not match.deadline_ms:
            # From now on, other processes adopt the room if its heartbeat stops.
            return partial(log.attend, room=header.id, at_ms=at_ms)
        if isinstance(event, ev.RematchAgreed):
            events = self._state.rematch_events(chance.new_secret())
            score = match.score(self._state.result)[::-1]
            rematch = NewRoom(replace(header, id=event.room), events, at_ms, match.terms, score)
            return partial(rematch.store_as_rematch, of=header.id)
        return None

    async def _read_missed(self) -> list[Entry]:
        query = partial(log.entries, room=self._state.header.id, after=self._state.seq)
        return await self._database.read(query)

    async def _apply_missed(self, entries: Sequence[Entry]) -> None:
        unseen = [entry for entry in entries if entry.seq > self._state.seq]
        if unseen and self._state.match.open_seat is not None:
            await self._read_seats()  # A `joined` entry does not say who has joined.
        for step in self._state.fold(unseen):
            self._on_step(step, False)

    async def _read_seats(self) -> None:
        if header := await self._database.read(partial(log.header, room=self._state.header.id)):
            self._state.set_seats(header.seats)
        else:
            self._mark_deleted()

    def _mark_deleted(self) -> None:
        self._state.mark_deleted()
        self._on_deleted()
