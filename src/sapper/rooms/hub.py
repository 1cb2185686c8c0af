"""Makes rooms, finds them, and keeps in memory only those in use."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from sapper.accounts import sessions
from sapper.core import chance
from sapper.core.game import IllegalMoveError
from sapper.core.listing import Listing
from sapper.rooms import codes
from sapper.rooms.clock import now_ms
from sapper.rooms.match_events import Terms
from sapper.rooms.new_room import NewRoom
from sapper.rooms.room import Room
from sapper.store.database import Database
from sapper.store.errors import NoSuchRoomError
from sapper.store.queries import log, seating
from sapper.workers.pool import Workers

if TYPE_CHECKING:
    from sapper.rooms.peers import Peers

IDLE_SECONDS = 60
FINISHED_SECONDS = 5
"""For a game for one that is over. A quick player leaves several of these behind in a minute."""


class Hub:
    def __init__(self, database: Database, workers: Workers) -> None:
        self.database = database
        self.workers = workers
        self._rooms: dict[str, Room] = {}
        self._visits: Counter[str] = Counter()
        self._evictions: dict[str, asyncio.TimerHandle] = {}
        self._peers: Peers | None = None
        self._reseatings = 0

    async def start(self) -> None:
        """Joins the other processes, if the database is one that can have any."""
        if self.database.shared:
            from sapper.rooms.peers import Peers

            self._peers = Peers(self.database.url, self._rooms, self._adopt)
            await self._peers.start()

    @property
    def rooms_in_memory(self) -> int:
        return len(self._rooms)

    async def create(
        self,
        listing: Listing,
        options: Any,
        seats: Sequence[log.Occupant],
        terms: Terms | None = None,
    ) -> Room:
        events = listing.rules.start(options, chance.new_secret())
        return await self._open(listing, events, seats, terms or Terms())

    async def create_from(
        self, listing: Listing, events: Sequence[Any], seats: Sequence[log.Occupant]
    ) -> Room:
        """A room whose first events are given, such as a position from an earlier game."""
        return await self._open(listing, events, seats, Terms())

    async def again(self, room: Room, player: str | None) -> Room:
        """A new room that repeats a finished one, with the same players."""
        rules = room.listing.rules
        if not room.seats_of(player):
            raise IllegalMoveError("Only a player of this game can play it again.")
        if room.match.friends:
            raise IllegalMoveError("A friend must agree to play again, so offer a rematch.")
        # Otherwise a copy could be used to spy out the original.
        if room.result is None:
            raise IllegalMoveError("This game must end before it can be played again.")
        events = rules.again(room.state, chance.new_secret())
        return await self._open(room.listing, events, room.match.seats, room.match.terms)

    @asynccontextmanager
    async def visit(self, room_id: str, game: str | None = None) -> AsyncIterator[Room]:
        """If a game is named, a room of any other is not found."""
        if not codes.is_id(room_id):
            raise NoSuchRoomError
        if room_id not in self._rooms:
            reseatings = self._reseatings
            header, entries = await self.database.read(partial(_load, room_id=room_id))
            await self._keep(header, entries, reseatings)
        if self._rooms[room_id].deleted:
            raise NoSuchRoomError
        if eviction := self._evictions.pop(room_id, None):
            eviction.cancel()
        self._visits[room_id] += 1
        try:
            if game not in (None, self._rooms[room_id].header.game):
                raise NoSuchRoomError
            await self._rooms[room_id].wake()
            yield self._rooms[room_id]
        finally:
            self._visits[room_id] -= 1
            if not self._visits[room_id]:
                self._evict_later(room_id)

    async def reseat(self) -> set[str]:
        """Brings the rooms in memory up to the stored seats, and returns those that changed."""
        self._reseatings += 1
        rooms = {room_id: room for room_id, room in self._rooms.items() if not room.deleted}
        stored = await self.database.read(partial(seating.of_rooms, rooms=list(rooms)))
        stale = {it for it, room in rooms.items() if stored.get(it) != list(room.match.seats)}
        for room_id in stale:
            await rooms[room_id].reseat()
        return stale | {room_id for room_id, room in self._rooms.items() if room.deleted}

    def close(self) -> None:
        for room in self._rooms.values():
            room.close()
        if self._peers:
            self._peers.close()

    async def _keep(
        self, header: log.Header, entries: Sequence[log.Entry], reseatings: int
    ) -> Room:
        """Puts a room into memory. `reseatings` is the count from before its rows were read."""
        if header.id not in self._rooms:  # Another visitor may have loaded it meanwhile.
            room = Room(header, entries, self.database, self.workers, self._peers)
            while reseatings != self._reseatings:  # `reseat` has run without seeing this room.
                reseatings = self._reseatings
                await room.reseat()
            if room.deleted:
                raise NoSuchRoomError
            self._rooms.setdefault(header.id, room)
        return self._rooms[header.id]

    async def _adopt(self, room_id: str) -> None:
        """A visit is enough: a room with a running clock then stays."""
        async with self.visit(room_id):
            pass

    async def _open(
        self, listing: Listing, events: Sequence[Any], seats: Sequence[log.Occupant], terms: Terms
    ) -> Room:
        header = log.Header(codes.new_id(), listing.name, tuple(seats))
        opening, reseatings = NewRoom(header, events, now_ms(), terms), self._reseatings

        def store(connection: Connection) -> log.Entry:
            for player in {who.player for who in seats if who.player}:
                sessions.require_reachable(connection, player)
            return opening.store(connection)

        room = await self._keep(header, [await self.database.write(store)], reseatings)
        if not self._visits[header.id] and header.id not in self._evictions:
            self._evict_later(header.id)
        return room

    def _evict_later(self, room_id: str) -> None:
        def evict() -> None:
            room = self._rooms[room_id]
            # A flag must fall even if nobody is there to see it, and a departure must be stored.
            if room.match.deadline_ms is not None or room.audience.is_stored_as_here():
                self._evict_later(room_id)
                return
            del self._evictions[room_id], self._visits[room_id]
            self._rooms.pop(room_id).close()

        left = self._rooms[room_id]
        done_with = left.listing.seats == 1 and left.result
        seconds = min(FINISHED_SECONDS, IDLE_SECONDS) if done_with else IDLE_SECONDS
        self._evictions[room_id] = asyncio.get_running_loop().call_later(seconds, evict)


def _load(connection: Connection, room_id: str) -> tuple[log.Header, list[log.Entry]]:
    header = log.header(connection, room_id)
    # The room may be deleted between the two reads.
    if header is None or not (entries := log.entries(connection, room_id)):
        raise NoSuchRoomError
    return header, entries
