"""Makes rooms, finds them, and keeps in memory only those in use."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection

from sapper.accounts import sessions
from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.game import IllegalMoveError
from sapper.core.listing import Listing
from sapper.core.room_log import Entry, Header, Occupant
from sapper.rooms import codes
from sapper.rooms.clock import now_ms
from sapper.rooms.cluster.base import Cluster
from sapper.rooms.match.events import MatchTerms
from sapper.rooms.new_room import NewRoom
from sapper.rooms.room import Room
from sapper.rooms.state import RoomState
from sapper.store.database import Database
from sapper.store.errors import ConflictError, NoSuchRoomError
from sapper.store.queries import log, seating
from sapper.workers.pool import Workers

IDLE_SECONDS = 60
FINISHED_SECONDS = 5
"""For a finished solo game. A quick player leaves several of these behind in a minute."""


class Hub:
    def __init__(self, database: Database, workers: Workers) -> None:
        self.database = database
        self.workers = workers
        self._rooms: dict[str, Room] = {}
        self._visits: Counter[str] = Counter()
        self._evictions: dict[str, asyncio.TimerHandle] = {}
        self._cluster = Cluster()
        self._seat_reloads = 0

    async def start(self) -> None:
        """Joins the other processes, if the database is one that can have any."""
        if self.database.shared:
            from sapper.rooms.cluster.postgres import PostgresCluster  # It imports psycopg.

            self._cluster = PostgresCluster(self.database.url, self._rooms, self._adopt)
        await self._cluster.start()

    @property
    def rooms_in_memory(self) -> int:
        return len(self._rooms)

    async def create(
        self,
        listing: Listing,
        options: Any,
        seats: Sequence[Occupant],
        terms: MatchTerms | None = None,
        room_id: str | None = None,
    ) -> Room:
        """If a room has this id already, it is the answer, and nothing is made."""
        events = listing.rules.start(options, chance.new_secret())
        return await self._open(listing, events, seats, terms or MatchTerms(), room_id)

    async def create_from(
        self, listing: Listing, events: Sequence[Any], seats: Sequence[Occupant]
    ) -> Room:
        """A room whose first events are given, such as a position from an earlier game."""
        return await self._open(listing, events, seats, MatchTerms())

    async def again(self, room: Room, player: str | None, room_id: str | None = None) -> Room:
        """A new room that repeats a finished one, with the same players."""
        rules = room.listing.rules
        if not room.seats_of(player):
            raise IllegalMoveError("Only a player of this game can play it again.", "not_a_player")
        if room.match.friends:
            raise IllegalMoveError(
                "A friend must agree to play again, so offer a rematch.", "needs_rematch"
            )
        # Otherwise a copy could be used to find the original's mines.
        if room.result is None:
            raise IllegalMoveError(
                "This game must end before it can be played again.", "game_not_over"
            )
        room.require_whole_board(player)
        events = rules.again(room.state, chance.new_secret())
        return await self._open(room.listing, events, room.match.seats, room.match.terms, room_id)

    @asynccontextmanager
    async def visit(self, room_id: str, game: str | None = None) -> AsyncIterator[Room]:
        """If a game is named, a room of any other is not found."""
        if not codes.is_id(room_id):
            raise NoSuchRoomError
        if room_id not in self._rooms:
            seat_reloads = self._seat_reloads
            header, entries = await self.database.read(partial(_load, room_id=room_id))
            await self._add_to_memory(header, entries, seat_reloads)
        if self._rooms[room_id].room_state.deleted:
            raise NoSuchRoomError
        if eviction := self._evictions.pop(room_id, None):
            eviction.cancel()
        self._visits[room_id] += 1
        try:
            if game not in (None, self._rooms[room_id].header.game):
                raise NoSuchRoomError
            await self._rooms[room_id].refresh()
            yield self._rooms[room_id]
        finally:
            self._visits[room_id] -= 1
            if not self._visits[room_id]:
                self._evict_later(room_id)

    async def read_log(self, room_id: str) -> list[Entry]:
        """A room's whole log. It holds secrets, so check first that the asker may see them."""
        if not (entries := await self.database.read(partial(log.entries, room=room_id))):
            raise NoSuchRoomError  # It has just been deleted.
        return entries

    async def reload_seats(self) -> set[str]:
        """Brings the rooms in memory up to the stored seats, and returns those that changed."""
        self._seat_reloads += 1
        rooms = {
            room_id: room for room_id, room in self._rooms.items() if not room.room_state.deleted
        }
        stored = await self.database.read(partial(seating.of_rooms, rooms=list(rooms)))
        stale = {it for it, room in rooms.items() if stored.get(it) != list(room.match.seats)}
        for room_id in stale:
            await rooms[room_id].log.reload_seats()
        return stale | {room_id for room_id, room in self._rooms.items() if room.room_state.deleted}

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        self._cluster.close()

    async def _add_to_memory(
        self, header: Header, entries: Sequence[Entry], seat_reloads: int
    ) -> Room:
        """`seat_reloads` is the count from before its rows were read."""
        if header.id not in self._rooms:  # Another visitor may have loaded it meanwhile.
            state = RoomState(GAMES[header.game], header, entries)
            room = Room(state, self.database, self.workers, self._cluster)
            while seat_reloads != self._seat_reloads:  # `reload_seats` has missed this room.
                seat_reloads = self._seat_reloads
                await room.log.reload_seats()
            if room.room_state.deleted:
                raise NoSuchRoomError
            self._rooms.setdefault(header.id, room)
        return self._rooms[header.id]

    async def _adopt(self, room_id: str) -> None:
        """A visit is enough, because a room that can time out then stays in memory."""
        async with self.visit(room_id) as room:
            if room.room_state.timeout_ms is None:  # One player may have come to hold both seats.
                await self.database.write(partial(log.stop_attending, room=room_id))

    async def _open(
        self,
        listing: Listing,
        events: Sequence[Any],
        seats: Sequence[Occupant],
        terms: MatchTerms,
        room_id: str | None = None,
    ) -> Room:
        header = Header(room_id or codes.new_id(), listing.name, tuple(seats))
        if header.id not in self._rooms:
            with suppress(ConflictError):  # An earlier copy of the request has stored it.
                return await self._store(header, events, terms)
        async with self.visit(header.id) as room:
            return room

    async def _store(self, header: Header, events: Sequence[Any], terms: MatchTerms) -> Room:
        new_room, seat_reloads = NewRoom(header, events, now_ms(), terms), self._seat_reloads

        def store(connection: Connection) -> Entry:
            for player in {who.player for who in header.seats if who.player}:
                sessions.require_reachable(connection, player)
            return new_room.store(connection)

        room = await self._add_to_memory(header, [await self.database.write(store)], seat_reloads)
        if not self._visits[header.id] and header.id not in self._evictions:
            self._evict_later(header.id)
        return room

    def _evict_later(self, room_id: str) -> None:
        def evict() -> None:
            room = self._rooms[room_id]
            # It stays to time out while nobody is connected, or until a departure is stored.
            if room.room_state.timeout_ms is not None or room.audience.is_stored_as_here():
                self._evict_later(room_id)
                return
            del self._evictions[room_id], self._visits[room_id]
            self._rooms.pop(room_id).close()

        room = self._rooms[room_id]
        finished_solo = room.listing.seats == 1 and room.result
        seconds = min(FINISHED_SECONDS, IDLE_SECONDS) if finished_solo else IDLE_SECONDS
        self._evictions[room_id] = asyncio.get_running_loop().call_later(seconds, evict)


def _load(connection: Connection, room_id: str) -> tuple[Header, list[Entry]]:
    # The seats are read last, so that they include whoever has joined in these entries.
    entries = log.entries(connection, room_id)
    if not entries or (header := log.header(connection, room_id)) is None:
        raise NoSuchRoomError
    if header.game not in GAMES:  # A game's own code may store other things as rooms.
        raise NoSuchRoomError
    return header, entries
