"""One game in play. A command is decided, stored, applied and only then shown."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlalchemy import Connection

from sapper import chance
from sapper.catalog import GAMES
from sapper.game import Chore, Duel, IllegalMoveError, Json, Result, Seat, Turn
from sapper.players import results
from sapper.rooms import codes, match
from sapper.rooms import match_events as ev
from sapper.rooms.audience import Audience, Visitor
from sapper.rooms.opening import Opening
from sapper.rooms.workers import Workers
from sapper.store import log
from sapper.store.database import Database
from sapper.store.errors import ConflictError

RETRY_SECONDS = 2
BEAT_MS = 1000
"""How often a room with a running clock notes in the database that a server is watching it."""
OUTAGE_MS = 2 * BEAT_MS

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


class Room:
    def __init__(
        self, header: log.Header, entries: Sequence[log.Entry], database: Database, workers: Workers
    ) -> None:
        self.header = header
        self.listing = GAMES[header.game]
        self.state: Any = None
        self.match = match.Match(header.seats)
        self._rules = self.listing.rules
        self._database = database
        self._workers = workers
        self.seq = -1
        self.deleted = False
        self._chore_done_ms = 0
        self._command_ids: set[str | None] = set()
        self._audience = Audience(self, now_ms)
        self._lock = asyncio.Lock()
        self._errand: asyncio.Task[None] | None = None
        self._timekeeper: asyncio.Task[None] | None = None
        self._attended_ms = 0
        self._take_stored(entries)

    @property
    def address(self) -> str:
        return f"/{self.header.game}/{self.header.id}"

    @property
    def result(self) -> Result | None:
        """How the game ended, by its rules or otherwise. None while it can go on."""
        return self.match.ending or self._rules.result(self.state)

    @property
    def turn(self) -> Turn | None:
        turn = self._rules.waiting(self.state)
        return turn if isinstance(turn, Turn) and self.match.open_seat is None else None

    def seats_of(self, player: str | None) -> list[Seat]:
        return self.match.seats_of(player)

    def viewpoint(self, player: str | None) -> Seat | None:
        return next(iter(self.seats_of(player)), None)

    def view(self, player: str | None) -> Json:
        return self._rules.view(self.state, self.viewpoint(player))

    def read_command(self, data: Json) -> Any:
        if self.listing.seats > 1 and data.get("kind") in tuple(ev.COMMANDS.classes):
            return ev.COMMANDS.decode(data)
        return self.listing.commands.decode(data)

    async def wake(self) -> None:
        """Records whatever fell due while the room was not in memory."""
        while self._timekeeper is None and self._is_timely():
            async with self._lock, self._catching_up():
                if not await self._settle(now_ms()):
                    self._keep_time()

    def enter(self, visitor: Visitor) -> None:
        self._audience.admit(visitor)
        self._attend()

    def leave(self, visitor: Visitor) -> None:
        self._audience.dismiss(visitor)
        self._keep_time()

    def close(self) -> None:
        for task in filter(None, (self._errand, self._timekeeper)):
            task.cancel()

    async def reseat(self) -> None:
        """Reads who sits here again. A room that has been deleted stops."""
        async with self._lock:
            if header := await self._database.read(partial(log.header, room=self.header.id)):
                self.header, self.match = header, replace(self.match, seats=header.seats)
            else:
                self.deleted, self.match = True, replace(self.match, clock=None, offer=None)
                self.close()

    async def accept(self, player: str, name: str | None) -> Seat:
        """Gives the open seat to a player. Asking twice does no harm."""
        async with self._lock:
            while self.match.open_seat is not None or not self.seats_of(player):
                async with self._catching_up():
                    await self._record(
                        [match.join(self.match, self.result, player, name)], now_ms()
                    )
            return self.seats_of(player)[0]

    async def submit(self, seats: Sequence[Seat], request: Request) -> bool:
        """Plays a command for whoever holds these seats. False if it had been played already."""
        if not seats:
            raise IllegalMoveError("You are watching this game, so you cannot move in it.")
        async with self._lock:
            while request.id not in self._command_ids:
                async with self._catching_up():
                    if await self._settle(request.at_ms):
                        continue
                    if chore := self._chore():
                        await self._do(chore)
                    elif isinstance(request.command, ev.Command):
                        await self._arrange(seats, request)
                        return True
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
            query = partial(log.entries, room=self.header.id, after=self.seq)
            if not (missed := await self._database.read(query)):
                raise
            self._take_stored(missed)
            self._keep_time()

    async def _play(self, seats: Sequence[Seat], request: Request) -> None:
        turn = self._turn_to_take(seats, request.turn)
        # A command that waited for a chore must not seem to have come before it.
        at_ms = max(request.at_ms, self._chore_done_ms)
        events = self._rules.decide(self.state, turn.seat, request.command, at_ms)
        if self.match.clock:
            waiting = self._rules.waiting(self._states_after(events)[-1])
            following = waiting.seat if isinstance(waiting, Turn) else None
            events = [*events, match.clock_after_move(self.match, turn, following, at_ms)]
        await self._record(events, at_ms, turn.seat, request.id)

    async def _arrange(self, seats: Sequence[Seat], request: Request) -> None:
        """Carries out a command to the match, which needs no turn."""
        command, at_ms = request.command, request.at_ms
        seat = self.turn.seat if self.turn and self.turn.seat in seats else seats[0]
        if isinstance(command, ev.OfferRematch):
            events: list[Any] = [match.offer_rematch(self.match, self.result, seat, codes.new_id())]
        elif isinstance(command, ev.DeclineRematch):
            events = [match.decline_rematch(self.match)]
        elif self.result:
            raise IllegalMoveError("This game is over.")
        elif isinstance(command, ev.ClaimWin):
            now = now_ms()
            ended = match.claim(self.match, seat, self._audience.claim_at_ms(1 - seat, now), now)
            events = self._ending(ended, at_ms)
        elif command.seat in (None, *seats):
            seat = seat if command.seat is None else command.seat
            events = self._ending(match.resign(self.match, seat), at_ms)
        else:
            raise IllegalMoveError("You can resign only your own seat.")
        await self._record(events, at_ms, seat, request.id)

    def _ending(self, ended: ev.Ended, at_ms: int) -> list[Any]:
        assert isinstance(self._rules, Duel)
        forfeit = [] if ended.winner is None else self._rules.forfeit(self.state, 1 - ended.winner)
        stop = [match.clock_stopped(self.match.clock, at_ms)] if self.match.clock else []
        return [*forfeit, ended, *stop]

    async def _settle(self, at_ms: int) -> bool:
        """Records the next thing that is due with no command, and says whether there was one."""
        clock, deadline, offer = self.match.clock, self.match.deadline_ms, self.match.offer
        if offer is not None and not self._audience.is_present(offer):
            await self._record([ev.RematchDropped()], at_ms)
            return True
        if clock is None or clock.running is None or deadline is None:
            return False
        now = now_ms()
        if now - self._attended_ms > OUTAGE_MS:  # Another process may have watched meanwhile.
            stored = await self._database.read(partial(log.attended_ms, room=self.header.id))
            self._attended_ms = max(self._attended_ms, stored)
        if now - self._attended_ms > OUTAGE_MS:
            await self._record([match.clock_after_outage(clock, self._attended_ms, now)], now)
        elif at_ms >= deadline:
            await self._record(self._ending(ev.Ended(1 - clock.running, "time"), at_ms), at_ms)
        else:
            return False
        return True

    def _is_timely(self) -> bool:
        """Whether something is due with no command, now or later."""
        lapsed = self.match.offer is not None and not self._audience.is_present(self.match.offer)
        return lapsed or self.match.deadline_ms is not None

    def _keep_time(self) -> None:
        if self._is_timely() and self._timekeeper is None:
            self._timekeeper = asyncio.create_task(self._watch_the_time())

    async def _watch_the_time(self) -> None:
        while self._is_timely():
            try:
                async with self._lock, self._catching_up():
                    await self._settle(now := now_ms())
                if (deadline := self.match.deadline_ms) is not None:
                    await self._database.write(partial(log.attend, room=self.header.id, at_ms=now))
                    self._attended_ms = max(self._attended_ms, now)
                    await asyncio.sleep(min(BEAT_MS, deadline - now_ms()) / 1000)
            except Exception:
                _logger.exception("The time at %s could not be kept", self.address)
                await asyncio.sleep(RETRY_SECONDS)
        self._timekeeper = None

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
        stored = [ev.to_stored(event) for event in events]
        entry = log.Entry(self.seq + 1, at_ms, stored, seat, command_id)
        ended = [Result(end.winner, end.reason) for end in events if isinstance(end, ev.Ended)]
        result = ended[0] if ended else self._rules.result(states[-1])
        finishes = not self.result and result is not None
        score = self.listing.score
        counts = finishes or (score and not score(self.state) and score(states[-1]))
        sequels = [self._sequel(event, at_ms) for event in events]

        def store(connection: Connection) -> None:
            log.append(connection, self.header.id, entry, finishes=finishes)
            for sequel in filter(None, sequels):
                sequel(connection)
            if counts:
                results.record(connection, self.header.id, states[-1], result, at_ms)

        await self._database.write(store)
        self._take(entry, events, states)
        self._keep_time()

    def _sequel(self, event: Any, at_ms: int) -> Callable[[Connection], object] | None:
        """What else must be written in an event's transaction."""
        if isinstance(event, ev.Joined):
            who = log.Occupant(event.player, event.name)
            return partial(log.seat, room=self.header.id, number=event.seat, who=who)
        if isinstance(event, ev.RematchAgreed):
            header = replace(self.header, id=event.room, seats=self.match.seats[::-1])
            people = [seat for seat, who in enumerate(header.seats) if not who.computer]
            assert isinstance(self._rules, Duel)
            events = self._rules.rematch(self.state, chance.new_secret(), people)
            score = self.match.score(self.result)[::-1]
            return Opening(header, events, at_ms, self.match.terms, score).store
        return None

    def _turn_to_take(self, seats: Sequence[Seat], quoted: int | None) -> Turn:
        if (turn := self.turn) is None:
            waits = "The game begins when your friend takes the seat."
            raise IllegalMoveError("This game is over." if self.result else waits)
        if turn.seat not in seats:
            raise IllegalMoveError("It is not your turn.")
        if turn.number is not None and quoted is None:
            raise IllegalMoveError("A move in this game must carry the turn number.")
        if turn.number is not None and quoted != turn.number:
            raise IllegalMoveError("The game has moved on since that move was made.")
        return turn

    def _states_after(self, events: Sequence[Any]) -> list[Any]:
        states, state = [], self.state
        for event in events:
            if state is None:
                state = self._rules.begin(event)
            elif not isinstance(event, ev.Event):
                state = self._rules.apply(state, event)
            states.append(state)
        return states

    def _take_stored(self, entries: Sequence[log.Entry]) -> None:
        for entry in entries:
            events = [ev.from_stored(event, self.listing.events) for event in entry.events]
            self._take(entry, events, self._states_after(events))

    def _take(self, entry: log.Entry, events: Sequence[Any], states: Sequence[Any]) -> None:
        self.state, self.seq = states[-1], entry.seq
        self._attended_ms = max(self._attended_ms, entry.at_ms)
        self._command_ids.add(entry.command_id)
        played = []
        for state, event in zip(states, events, strict=True):
            if isinstance(event, ev.Event):
                self.match = match.apply(self.match, event)
            else:
                played.append((state, event))
        if any(isinstance(event, ev.Joined) for event in events):
            self._audience.tell_begun()
        else:
            self._audience.tell(entry, played)
        if self._audience:
            self._attend()

    def _computer_turn(self) -> Turn | None:
        turn = self.turn
        return turn if turn and self.match.seats[turn.seat].computer else None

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
        think, level = self.listing.computer, self.match.seats[turn.seat].computer
        assert think is not None
        assert level is not None
        # No page can send an id with a colon, so none can block this one.
        move_id, seen = f"computer:{self.seq}", self._rules.view(self.state, turn.seat)
        command = await self._workers.run(partial(think, seen, level))
        try:
            await self.submit([turn.seat], Request(move_id, command, turn.number, now_ms()))
        except IllegalMoveError:
            if not self.result:  # Its opponent may have resigned while it thought.
                raise
