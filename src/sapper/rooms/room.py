"""One game in play. A command is decided, stored, applied and only then shown."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from sapper.catalog import GAMES
from sapper.codec import encode
from sapper.game import Chore, IllegalMoveError, Json, Seat, Turn
from sapper.rooms.workers import Workers
from sapper.store import log
from sapper.store.database import Database
from sapper.store.errors import ConflictError

RETRY_SECONDS = 2

_logger = logging.getLogger(__name__)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


@dataclass(frozen=True, slots=True)
class Request:
    """A command as it arrived."""

    id: str
    command: Any
    turn: int | None
    at_ms: int


@dataclass(frozen=True, slots=True, eq=False)
class Visitor:
    player: str | None
    send: Callable[[Json], None]


class Room:
    def __init__(
        self, header: log.Header, entries: Sequence[log.Entry], database: Database, workers: Workers
    ) -> None:
        self.header = header
        self.listing = GAMES[header.game]
        self.state: Any = None
        self._rules = self.listing.rules
        self._database = database
        self._workers = workers
        self._seq = -1
        self._chore_done_ms = 0
        self._command_ids: set[str | None] = set()
        self._visitors: set[Visitor] = set()
        self._lock = asyncio.Lock()
        self._errand: asyncio.Task[None] | None = None
        self._take_stored(entries)

    @property
    def address(self) -> str:
        return f"/{self.header.game}/{self.header.id}"

    def seats_of(self, player: str | None) -> list[Seat]:
        return [n for n, who in enumerate(self.header.seats) if player and who.player == player]

    def view(self, player: str | None) -> Json:
        return self._rules.view(self.state, self._viewpoint(player))

    def enter(self, visitor: Visitor) -> None:
        self._visitors.add(visitor)
        visitor.send(
            {
                "type": "snapshot",
                "seq": self._seq,
                "now_ms": now_ms(),
                "seats": [
                    {"name": who.name, "computer": who.computer} for who in self.header.seats
                ],
                "yours": self.seats_of(visitor.player),
                "view": self.view(visitor.player),
            }
        )
        self._attend()

    def leave(self, visitor: Visitor) -> None:
        self._visitors.discard(visitor)

    def close(self) -> None:
        if self._errand:
            self._errand.cancel()

    async def submit(self, seats: Sequence[Seat], request: Request) -> bool:
        """Plays a command for whoever holds these seats. False if it had been played already."""
        if not seats:
            raise IllegalMoveError("You are watching this game, so you cannot move in it.")
        async with self._lock:
            while request.id not in self._command_ids:
                async with self._catching_up():
                    if chore := self._chore():
                        await self._do(chore)
                    else:
                        await self._play(seats, request)
                        return True
            return False

    @asynccontextmanager
    async def _catching_up(self) -> AsyncIterator[None]:
        """If another process wrote first, reads what it wrote, so that the caller can try again."""
        try:
            yield
        except ConflictError:
            query = partial(log.entries, room=self.header.id, after=self._seq)
            if not (missed := await self._database.read(query)):
                raise
            self._take_stored(missed)

    async def _play(self, seats: Sequence[Seat], request: Request) -> None:
        seat = self._seat_to_act(seats, request.turn)
        # A command that waited for a chore must not seem to have come before it.
        at_ms = max(request.at_ms, self._chore_done_ms)
        events = self._rules.decide(self.state, seat, request.command, at_ms)
        await self._record(events, at_ms, seat, request.id)

    async def _do(self, chore: Chore) -> None:
        answer = await self._workers.run(chore.work)
        self._chore_done_ms = at_ms = now_ms()
        await self._record(chore.conclude(answer, at_ms), at_ms)

    async def _record(
        self,
        events: Sequence[Any],
        at_ms: int,
        seat: Seat | None = None,
        command_id: str | None = None,
    ) -> None:
        states = self._states_after(events)
        stored = [encode(event) for event in events]
        entry = log.Entry(self._seq + 1, at_ms, stored, seat, command_id)
        finishes = self._rules.result(states[-1]) is not None
        await self._database.write(
            partial(log.append, room=self.header.id, entry=entry, finishes=finishes)
        )
        self._take(entry, events, states)

    def _seat_to_act(self, seats: Sequence[Seat], quoted: int | None) -> Seat:
        turn = self._rules.waiting(self.state)
        if not isinstance(turn, Turn):
            raise IllegalMoveError("This game is over.")
        if turn.seat not in seats:
            raise IllegalMoveError("It is not your turn.")
        if turn.number is not None and quoted is None:
            raise IllegalMoveError("A move in this game must carry the turn number.")
        if turn.number is not None and quoted != turn.number:
            raise IllegalMoveError("The game has moved on since that move was made.")
        return turn.seat

    def _states_after(self, events: Sequence[Any]) -> list[Any]:
        states, state = [], self.state
        for event in events:
            state = self._rules.begin(event) if state is None else self._rules.apply(state, event)
            states.append(state)
        return states

    def _take_stored(self, entries: Sequence[log.Entry]) -> None:
        for entry in entries:
            events = [self.listing.events.decode(event) for event in entry.events]
            self._take(entry, events, self._states_after(events))

    def _take(self, entry: log.Entry, events: Sequence[Any], states: Sequence[Any]) -> None:
        self.state, self._seq = states[-1], entry.seq
        self._command_ids.add(entry.command_id)
        for visitor in self._visitors:
            seat = self._viewpoint(visitor.player)
            shown = map(self._rules.show, states, events, [seat] * len(events))
            update = {"type": "update", "seq": entry.seq, "events": list(filter(None, shown))}
            if entry.seat in self.seats_of(visitor.player):
                update["id"] = entry.command_id
            visitor.send(update)
        if self._visitors:
            self._attend()

    def _viewpoint(self, player: str | None) -> Seat | None:
        return next(iter(self.seats_of(player)), None)

    def _computer_turn(self) -> Turn | None:
        turn = self._rules.waiting(self.state)
        return turn if isinstance(turn, Turn) and self.header.seats[turn.seat].computer else None

    def _chore(self) -> Chore | None:
        chore = self._rules.waiting(self.state)
        return chore if isinstance(chore, Chore) else None

    def _attend(self) -> None:
        """Starts whatever the game waits for. It follows from the state, so it survives a crash."""
        if (self._chore() or self._computer_turn()) and (not self._errand or self._errand.done()):
            self._errand = asyncio.create_task(self._run_errands())

    async def _run_errands(self) -> None:
        while (turn := self._computer_turn()) or self._chore():
            try:
                await (self._play_computer(turn) if turn else self._do_chore())
            except Exception:
                _logger.exception("The game at %s could not go on", self.address)
                await asyncio.sleep(RETRY_SECONDS)

    async def _do_chore(self) -> None:
        async with self._lock, self._catching_up():
            if chore := self._chore():  # A command that held the lock may have done it.
                await self._do(chore)

    async def _play_computer(self, turn: Turn) -> None:
        think, level = self.listing.computer, self.header.seats[turn.seat].computer
        assert think is not None
        assert level is not None
        # No page can send an id with a colon, so none can block this one.
        move_id, seen = f"computer:{self._seq}", self._rules.view(self.state, turn.seat)
        command = await self._workers.run(partial(think, seen, level))
        await self.submit([turn.seat], Request(move_id, command, turn.number, now_ms()))
