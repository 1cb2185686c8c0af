"""This process's copy of one race, which follows the racers' games and ends a round when due."""

import asyncio
from contextlib import AsyncExitStack, suppress
from functools import partial

from sapper.core.game import Json, Seat
from sapper.core.i18n import LANGUAGE, Language
from sapper.minesweeper.race import view
from sapper.minesweeper.race.scoring import Games
from sapper.minesweeper.race.state import Round
from sapper.minesweeper.web.race import racer_names, rounds, store
from sapper.minesweeper.web.race.store import StoredRace
from sapper.rooms.clock import now_ms
from sapper.rooms.hub import Hub
from sapper.rooms.room import Room
from sapper.store.errors import NoSuchRoomError, StoreError

HOST_HEARTBEAT_MS = 10_000


class LiveRace:
    def __init__(self, hub: Hub, stored: StoredRace) -> None:
        self.stored = stored
        self._hub = hub
        self._names: dict[Language, dict[Seat, str]] = {}
        self._lock = asyncio.Lock()
        self._rooms: dict[Seat, Room] = {}
        """The people's games in the open round. The hub keeps a visited room up to date."""
        self._visits = AsyncExitStack()

    async def refresh(self) -> None:
        """Reads what any process has written, and settles whatever is overdue."""
        async with self._lock:
            await self._reload()
            if (round_ := self.stored.state.open_round) and await self._close_games(round_):
                await rounds.finish(self._hub, self.stored, self._games())
                await self._reload()

    async def note_visitors(self, players: set[str | None]) -> None:
        """Stores now and then that the host is here, so that no racer takes over."""
        race, seen_ms = self.stored.state, self.stored.revision.host_seen_ms or 0
        if now_ms() - seen_ms >= HOST_HEARTBEAT_MS and any(map(race.is_host, players)):
            note = partial(store.note_host, race_id=self.stored.id, seat=race.host)
            with suppress(StoreError):  # A race can still be read while the disk is full.
                await self._hub.database.write(note)

    def shared_view(self) -> Json:
        """It is the same for all who read the current language."""
        now, language = now_ms(), LANGUAGE.get()
        if language not in self._names:
            self._names[language] = racer_names.shown(self.stored.state)
        seen = view.shared(self.stored.state, self._names[language], self._games(), now)
        return {"id": self.stored.id, "host_away": self.stored.host_away(now), **seen}

    def personal_view(self, player: str | None) -> Json:
        return view.personal(self.stored.state, player, self.stored.host_away(now_ms()))

    async def close(self) -> None:
        await self._visits.aclose()

    async def _reload(self) -> None:
        query = partial(store.load, race_id=self.stored.id, known=self.stored)
        stored = await self._hub.database.read(query)
        round_ = stored.state.open_round
        entrants = round_.entrants.values() if round_ else ()
        wanted = {it.seat: it.game for it in entrants if it.script is None}
        held = {seat: room.header.id for seat, room in self._rooms.items()}
        if not held.items() <= wanted.items() or (wanted and not held):
            for room in self._rooms.values():
                if room.audience:  # Its visitors learn that the board is no longer secret.
                    await room.refresh()
            await self._visit(wanted)
        if stored.state is not self.stored.state:
            self._names.clear()
        self.stored = stored

    async def _visit(self, games: dict[Seat, str]) -> None:
        """Swaps the rooms only once all are loaded, since a missing one counts as deleted."""
        rooms = {}
        async with AsyncExitStack() as visits:
            for seat, game in games.items():
                with suppress(NoSuchRoomError):
                    rooms[seat] = await visits.enter_async_context(self._hub.visit(game))
            earlier, self._visits, self._rooms = self._visits, visits.pop_all(), rooms
        await earlier.aclose()

    async def _close_games(self, round_: Round) -> bool:
        """Ends the games of those who have gone, or all if time is up. True if none is left."""
        overdue, joined = now_ms() >= round_.closes_ms, self.stored.state.joined
        due = [room for seat, room in self._rooms.items() if overdue or seat not in joined]
        await rounds.close_games(due)
        return all(game.over for game in self._games().values())

    def _games(self) -> Games:
        return {seat: it.state for seat, it in self._rooms.items() if not it.room_state.deleted}
