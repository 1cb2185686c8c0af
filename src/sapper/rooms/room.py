"""One game in play. A command is decided, stored, applied and only then shown."""

import asyncio
import weakref
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from sapper.accounts import sessions
from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.game import Duel, IllegalMoveError, Json, Message, Result, Seat, Turn
from sapper.records import results
from sapper.rooms import codes, match
from sapper.rooms import match_events as ev
from sapper.rooms.audience import Audience, Visitor
from sapper.rooms.background_turns import BackgroundTurns
from sapper.rooms.clock import now_ms
from sapper.rooms.new_room import NewRoom
from sapper.rooms.request import Request
from sapper.rooms.timekeeper import Timekeeper
from sapper.store.database import Database
from sapper.store.errors import ConflictError, NoSuchRoomError
from sapper.store.queries import log
from sapper.workers.pool import Workers

if TYPE_CHECKING:
    from sapper.rooms.peers import Peers
    from sapper.store.queries.presence import PresenceSnapshot


class Room:
    def __init__(
        self,
        header: log.Header,
        entries: Sequence[log.Entry],
        database: Database,
        workers: Workers,
        peers: "Peers | None" = None,
    ) -> None:
        self.header = header
        self.listing = GAMES[header.game]
        self.state: Any = None
        self.match = match.Match(header.seats)
        self._rules = self.listing.rules
        self._database = database
        self._peers = peers
        self.seq = -1
        self.deleted = False
        # With no cycle, a room is freed when it is dropped, and not by a rare full collection.
        weak_self = weakref.proxy(self)
        self.audience = Audience(weak_self)
        self._latest_ms = 0
        self._scored = False
        self._command_ids: set[str | None] = set()
        self._lock = asyncio.Lock()
        self._background_turns = BackgroundTurns(weak_self, workers)
        self._timekeeper = Timekeeper(weak_self, database)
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
        if self.match.open_seat is not None or self.match.ending:
            return None
        turn = self._rules.waiting(self.state)
        return turn if isinstance(turn, Turn) else None

    def seats_of(self, player: str | None) -> list[Seat]:
        return self.match.seats_of(player)

    def viewpoint(self, player: str | None) -> Seat | None:
        return next(iter(self.seats_of(player)), None)

    def view(self, player: str | None) -> Message:
        return self._rules.view(self.state, self.viewpoint(player))

    def observation(self, player: str | None) -> object:
        return self._rules.observe(self.state, self.viewpoint(player))

    def read_command(self, data: Json) -> Any:
        if self.listing.seats > 1 and data.get("kind") in tuple(ev.COMMANDS.classes):
            return ev.COMMANDS.decode(data)
        return self.listing.commands.decode(data)

    async def wake(self) -> None:
        """Brings the room up to date for a visit."""
        if self._peers:
            await self.catch_up()
            await self.compare_presence()
        await self._timekeeper.wake()

    async def catch_up(self) -> None:
        """Takes what other processes have written. It waits for the room only if there is any."""
        if missed := await self._read_missed():
            async with self._lock:
                self._take_missed(missed)

    async def compare_presence(self) -> None:
        if self._peers and self.match.friends:
            await self._peers.compare_presence(self)

    def observe(self, sighting: "PresenceSnapshot") -> None:
        self.audience.observe(sighting)
        self._timekeeper.start()

    def enter(self, visitor: Visitor) -> None:
        self.audience.admit(visitor)
        self._share_presence()
        self._background_turns.start()

    def leave(self, visitor: Visitor) -> None:
        self.audience.dismiss(visitor)
        self._share_presence()
        self._timekeeper.start()

    def close(self) -> None:
        self._background_turns.close()
        self._timekeeper.close()

    async def reseat(self) -> None:
        """Reads who sits here again. A room that has been deleted stops."""
        # Only a friend's joining can race with this. Otherwise a slow deal may hold the lock.
        async with nullcontext() if self.match.open_seat is None else self._lock:
            if header := await self._database.read(partial(log.header, room=self.header.id)):
                self.header, self.match = header, replace(self.match, seats=header.seats)
            else:
                self._stop_as_deleted()

    def _stop_as_deleted(self) -> None:
        self.deleted, self.match = True, replace(self.match, clock=None, offer=None)
        self.close()

    async def accept(self, player: str, name: str | None) -> Seat:
        """Gives the open seat to a player. Asking twice does no harm."""
        while not self.deleted:
            async with self.writing():
                if self.match.open_seat is not None or not self.seats_of(player):
                    await self.record([match.join(self.match, self.result, player, name)], now_ms())
                return self.seats_of(player)[0]
        raise NoSuchRoomError

    async def seats_held(self, player: str | None) -> list[Seat]:
        """As `seats_of`, even if a seat has only just been taken through another process."""
        if self._peers and self.match.open_seat is not None:
            await self.catch_up()
        return self.seats_of(player)

    async def submit(self, seats: Sequence[Seat], request: Request) -> bool:
        """Plays a command for whoever holds these seats. False if it had been played already."""
        if not seats:
            raise IllegalMoveError("You are watching this game, so you cannot move in it.")
        async with self._lock:
            while request.id not in self._command_ids:
                try:
                    if await self._timekeeper.settle(request.at_ms):
                        continue
                    if await self._background_turns.run_task():
                        continue
                    # It must not seem to have come before a chore or a move that it waited for.
                    if request.at_ms < self._latest_ms:
                        request = replace(request, at_ms=self._latest_ms)
                    obey = (
                        self._match_command
                        if isinstance(request.command, ev.Command)
                        else self._play
                    )
                    await obey(seats, request)
                    return True
                except (ConflictError, IllegalMoveError) as error:
                    await self._catch_up_or_raise(error)
            return False

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        """Holds the room for `record`. A block that loses a race ends early, and may try again.

        It also ends early if the room turns out to be deleted.
        """
        async with self._lock:
            try:
                yield
            except NoSuchRoomError:
                pass
            except (ConflictError, IllegalMoveError) as error:
                await self._catch_up_or_raise(error)

    async def _catch_up_or_raise(self, error: Exception) -> None:
        """A lost race or a refusal stands only if no other process has written meanwhile."""
        doubtful = self._peers or isinstance(error, ConflictError)
        if not (doubtful and (missed := await self._read_missed())):
            raise error
        self._take_missed(missed)

    async def _read_missed(self) -> list[log.Entry]:
        return await self._database.read(partial(log.entries, room=self.header.id, after=self.seq))

    def _take_missed(self, entries: Sequence[log.Entry]) -> None:
        if unseen := [entry for entry in entries if entry.seq > self.seq]:
            self._take_stored(unseen)
            self._timekeeper.start()
            if self.audience:
                self._background_turns.stand_by()

    def _share_presence(self) -> None:
        if self._peers and self.match.friends:
            self._peers.compare_presence_soon(self)

    async def _play(self, seats: Sequence[Seat], request: Request) -> None:
        turn, at_ms = self._turn_to_take(seats, request.turn), request.at_ms
        events = self._rules.decide(self.state, turn.seat, request.command, at_ms)
        if self.match.clock:
            waiting = self._rules.waiting(self._states_after(events)[-1])
            following = waiting.seat if isinstance(waiting, Turn) else None
            events = [*events, match.clock_after_move(self.match, turn, following, at_ms)]
        await self.record(events, at_ms, turn.seat, request.id)

    async def _match_command(self, seats: Sequence[Seat], request: Request) -> None:
        """Carries out a command to the match, which needs no turn."""
        await self.compare_presence()
        command, at_ms = request.command, request.at_ms
        seat = self.turn.seat if self.turn and self.turn.seat in seats else seats[0]
        if isinstance(command, ev.OfferRematch):
            events: list[Any] = [match.offer_rematch(self.match, self.result, seat, codes.new_id())]
        elif isinstance(command, ev.DeclineRematch):
            events = [match.decline_rematch(self.match, seat)]
        elif self.result:
            raise IllegalMoveError("This game is over.")
        elif isinstance(command, ev.ClaimWin):
            now = now_ms()
            ended = match.claim(self.match, seat, self.audience.claim_at_ms(1 - seat, now), now)
            events = self.ending(ended, at_ms)
        elif command.seat in (None, *seats):
            seat = seat if command.seat is None else command.seat
            events = self.ending(match.resign(self.match, seat), at_ms)
        else:
            raise IllegalMoveError("You can resign only your own seat.")
        await self.record(events, at_ms, seat, request.id)

    def ending(self, ended: ev.Ended, at_ms: int) -> list[Any]:
        """The events by which a match ends otherwise than by its rules."""
        assert isinstance(self._rules, Duel)
        forfeit = [] if ended.winner is None else self._rules.forfeit(self.state, 1 - ended.winner)
        stop = [match.clock_stopped(self.match.clock, at_ms)] if self.match.clock else []
        return [*forfeit, ended, *stop]

    async def record(
        self,
        events: Sequence[Any],
        at_ms: int,
        seat: Seat | None = None,
        command_id: str | None = None,
    ) -> None:
        """Stores one entry, and then applies and shows it. The caller is `writing`."""
        states = self._states_after(events)
        stored = [ev.to_stored(event) for event in events]
        entry = log.Entry(self.seq + 1, at_ms, stored, seat, command_id)
        ended = [Result(end.winner, end.reason) for end in events if isinstance(end, ev.Ended)]
        result = ended[0] if ended else self._rules.result(states[-1])
        finishes = not self.result and result is not None
        score = self.listing.score
        self._scored = self._scored or bool(score and score(self.state))
        counts = finishes or (score and not self._scored and score(states[-1]))
        starts_clock = self.match.deadline_ms is None and any(
            isinstance(event, ev.Clock) and event.running is not None for event in events
        )
        sequels = [self._extra_write(event, at_ms) for event in events]

        def store(connection: Connection) -> None:
            log.append(connection, self.header.id, entry, finishes=finishes)
            for sequel in filter(None, sequels):
                sequel(connection)
            if starts_clock:  # From now on, other processes notice if nobody watches it.
                log.attend(connection, self.header.id, at_ms)
            if counts:
                results.record(connection, self.header.id, states[-1], result, at_ms)

        try:
            await self._database.write(store)
        except NoSuchRoomError:
            self._stop_as_deleted()
            raise
        self._take(entry, events, states)
        self._timekeeper.start()
        if self.audience:
            self._background_turns.start()
        if self._peers:
            self._peers.announce(self)

    def _extra_write(self, event: Any, at_ms: int) -> Callable[[Connection], object] | None:
        """What else must be written in an event's transaction."""
        if isinstance(event, ev.Joined):
            return partial(_store_joining, room_id=self.header.id, event=event)
        if isinstance(event, ev.RematchAgreed):
            header = replace(self.header, id=event.room, seats=self.match.seats[::-1])
            people = [seat for seat, who in enumerate(header.seats) if not who.computer]
            assert isinstance(self._rules, Duel)
            events = self._rules.rematch(self.state, chance.new_secret(), people)
            score = self.match.score(self.result)[::-1]
            opening = NewRoom(header, events, at_ms, self.match.terms, score)
            return partial(opening.store_as_rematch, of=self.header.id)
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
        turn = self.turn if entry.seq and self.match.can_call_off else None
        self.state, self.seq = states[-1], entry.seq
        if entry.seq:
            self._latest_ms = max(self._latest_ms, entry.at_ms)
        self._timekeeper.attended(entry.at_ms)
        self._command_ids.add(entry.command_id)
        played = []
        for state, event in zip(states, events, strict=True):
            if isinstance(event, ev.Event):
                self.match = match.apply(self.match, event)
            else:
                played.append((state, event))
        mover = entry.seat if turn and not turn.automatic and not self.match.ending else None
        self.match = match.note_entry(self.match, mover, entry.at_ms)
        if entry.seq == 0 or any(isinstance(event, ev.Joined) for event in events):
            self.audience.tell_begun(entry.at_ms)
            if self.audience:
                self._share_presence()
        else:
            self.audience.tell(entry, played)


def _store_joining(connection: Connection, room_id: str, event: ev.Joined) -> None:
    sessions.require_reachable(connection, event.player)
    log.seat(connection, room_id, event.seat, log.Occupant(event.player, event.name))
