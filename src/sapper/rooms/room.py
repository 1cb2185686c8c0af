"""One game in play: the async shell that joins a room's state to the database and its visitors."""

import asyncio
import weakref
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sapper.core.game import IllegalMoveError, Message, Result, Seat, Turn
from sapper.core.room_log import Header
from sapper.rooms import codes
from sapper.rooms.audience import Audience, Visitor
from sapper.rooms.background_turns import BackgroundTurns
from sapper.rooms.clock import now_ms
from sapper.rooms.cluster.base import Cluster
from sapper.rooms.log_writer import LogWriter
from sapper.rooms.match import events as ev
from sapper.rooms.match.state import Match
from sapper.rooms.request import Request
from sapper.rooms.state import Decision, RoomState, Step
from sapper.rooms.timekeeper import Timekeeper
from sapper.store.database import Database
from sapper.store.errors import ConflictError, NoSuchRoomError
from sapper.store.queries import shared_boards
from sapper.workers.pool import Workers


class Room:
    def __init__(
        self, state: RoomState, database: Database, workers: Workers, cluster: Cluster
    ) -> None:
        self.room_state, self.listing, self.address = state, state.listing, state.address
        self.audience = Audience(state)
        self._database, self._cluster = database, cluster
        self._next_change_ms: int | None = None
        self._change_timer: asyncio.TimerHandle | None = None
        # The callbacks are weak, so that a dropped room is freed without the cycle collector.
        on_step, on_deleted = _weakly(self._on_step), _weakly(self.close)
        self.log = LogWriter(state, database, on_step, on_deleted, has_peers=cluster.has_peers)
        sync_presence = partial(cluster.sync_presence, weakref.proxy(self))
        self.timekeeper = Timekeeper(state, self.log, database, self.audience, sync_presence)
        self._background = BackgroundTurns(state, self.log, workers, _weakly(self.submit))

    @property
    def header(self) -> Header:
        return self.room_state.header

    @property
    def state(self) -> Any:
        """The game's own state."""
        return self.room_state.game

    @property
    def match(self) -> Match:
        return self.room_state.match

    @property
    def seq(self) -> int:
        return self.room_state.seq

    @property
    def result(self) -> Result | None:
        return self.room_state.result

    @property
    def turn(self) -> Turn | None:
        return self.room_state.turn

    @property
    def in_contest(self) -> bool:
        """Whether the game is part of a race or a day."""
        return self.room_state.visibility.starts_ms(self.state) > 0

    def seats_of(self, player: str | None) -> list[Seat]:
        return self.room_state.match.seats_of(player)

    def viewpoint(self, player: str | None) -> Seat | None:
        return self.match.viewpoint(player)

    def view(self, player: str | None) -> Message:
        return self.room_state.visibility.view(self.state, self.viewpoint(player), now_ms())

    def observation(self, player: str | None) -> object:
        return self.room_state.visibility.observe(self.state, self.viewpoint(player), now_ms())

    def require_whole_board(self, player: str | None) -> None:
        self.room_state.visibility.require_all(self.state, self.viewpoint(player), now_ms())

    async def refresh(self) -> None:
        """Brings the room up to date for a visit."""
        await self._cluster.catch_up(self)
        await self._cluster.sync_presence(self)
        await self.timekeeper.record_overdue()
        visibility = self.room_state.visibility
        if key := visibility.key_to_look_up(self.state, now_ms()):
            query = partial(shared_boards.secret_until_ms, key=key)
            visibility.secret_until_ms = await self._database.read(query) or 0
            self._follow_visibility()

    def enter(self, visitor: Visitor) -> None:
        self._follow_visibility()  # First, or a change could fall between the two.
        self.audience.add(visitor)
        self._cluster.sync_presence_soon(self)
        self._background.start()

    def leave(self, visitor: Visitor) -> None:
        self.audience.remove(visitor)
        self._cluster.sync_presence_soon(self)
        self.timekeeper.start()

    def close(self) -> None:
        if self._change_timer:
            self._change_timer.cancel()
        self._background.close()
        self.timekeeper.close()

    async def accept(self, player: str, name: str | None) -> Seat:
        """Gives the open seat to a player. Asking twice does no harm."""
        while not self.room_state.deleted:
            async with self.log.writing():
                if self.match.open_seat is not None or not self.seats_of(player):
                    await self.log.record_joining(player, name, now_ms())
                return self.seats_of(player)[0]
        raise NoSuchRoomError

    async def seats_held(self, player: str | None) -> list[Seat]:
        """As `seats_of`, even if a seat has only just been taken through another process."""
        if self.room_state.match.open_seat is not None:
            await self._cluster.catch_up(self)
        return self.seats_of(player)

    async def submit(self, seats: Sequence[Seat], request: Request) -> bool:
        """Plays a command for whoever holds these seats. False if it had been played already."""
        if not seats:
            raise IllegalMoveError(
                "You are watching this game, so you cannot move in it.", "watching"
            )
        state = self.room_state
        async with self.log.lock:
            while request.id not in state.command_ids:
                try:
                    if await self.timekeeper.record_due(request.at_ms):
                        continue
                    if await self._background.run_task():
                        continue
                    # It must not seem to have come before an entry that it waited for.
                    if request.at_ms < state.latest_ms:
                        request = replace(request, at_ms=state.latest_ms)
                    if isinstance(request.command, ev.Command):
                        seat, events = await self._decide_match_command(seats, request)
                    else:
                        seat, events = state.decide_move(seats, request)
                    await self.log.record(events, request.at_ms, seat, request.id)
                    return True
                except (ConflictError, IllegalMoveError) as error:
                    await self.log.catch_up_or_raise(error)
            return False

    async def _decide_match_command(self, seats: Sequence[Seat], request: Request) -> Decision:
        await self._cluster.sync_presence(self)
        claim_at_ms = self.audience.claim_at_ms(now := now_ms())
        return self.room_state.decide_match_command(
            seats, request, claim_at_ms, now, codes.new_id()
        )

    def _follow_visibility(self) -> None:
        """Sends everyone a new snapshot when a shared board's countdown or its secrecy ends."""
        now, awaited_ms = now_ms(), self._next_change_ms
        self._next_change_ms = self.room_state.visibility.next_change_ms(self.state, now)
        if awaited_ms not in (None, self._next_change_ms):
            self.audience.send_snapshots()
        if self._change_timer:
            self._change_timer.cancel()
        if self._next_change_ms is not None:
            seconds, loop = (self._next_change_ms - now) / 1000, asyncio.get_running_loop()
            self._change_timer = loop.call_later(seconds, self._follow_visibility)

    def _on_step(self, step: Step, written_here: bool) -> None:
        if step.fills_seat:
            self.audience.send_begun()
            if self.audience:
                self._cluster.sync_presence_soon(self)
        else:
            self.audience.send_update(step)
        self.timekeeper.start()
        if written_here:
            self._cluster.announce(self.room_state)
            if self.audience:
                self._background.start()
        elif self.audience:
            self._background.start_later()


def _weakly(method: Any) -> Callable[..., Any]:
    """A bound method that does not keep its object alive."""
    owner, name = weakref.proxy(method.__self__), method.__name__
    return lambda *arguments: getattr(owner, name)(*arguments)
