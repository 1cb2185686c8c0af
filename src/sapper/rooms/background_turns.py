"""A room's computer turns and chores. They follow from its state, so they survive a crash."""

import asyncio
import logging
from functools import partial
from typing import TYPE_CHECKING

from sapper.core.game import BackgroundTask, IllegalMoveError, Turn
from sapper.rooms.clock import now_ms
from sapper.rooms.request import Request
from sapper.store.errors import NoSuchRoomError, StoreError
from sapper.workers.pool import Workers

if TYPE_CHECKING:
    from sapper.rooms.room import Room

RETRY_SECONDS = 2
HEAD_START_SECONDS = 2
"""How long an errand is left to the process whose move called for it."""

_logger = logging.getLogger(__name__)


class BackgroundTurns:
    def __init__(self, room: "Room", workers: Workers) -> None:
        self._room = room
        self._workers = workers
        self._task: asyncio.Task[None] | None = None
        self._standby: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if (self._chore() or self._computer_turn()) and (not self._task or self._task.done()):
            self._task = asyncio.create_task(self._run())

    def stand_by(self) -> None:
        """Steps in if the process that wrote last does not go on."""
        if self._standby:
            self._standby.cancel()
        self._standby = asyncio.get_running_loop().call_later(HEAD_START_SECONDS, self.start)

    def close(self) -> None:
        for pending in (self._task, self._standby):
            if pending:
                pending.cancel()

    async def run_task(self) -> bool:
        """Says whether there was one. The caller is `writing` to the room."""
        if (chore := self._chore()) is None:
            return False
        answer = await self._workers.run(chore.work)
        at_ms = now_ms()
        await self._room.record(chore.conclude(answer, at_ms), at_ms)
        return True

    def _computer_turn(self) -> Turn | None:
        turn = self._room.turn
        return turn if turn and self._room.match.seats[turn.seat].computer else None

    def _chore(self) -> BackgroundTask | None:
        chore = self._room.listing.rules.waiting(self._room.state)
        return chore if isinstance(chore, BackgroundTask) else None

    async def _run(self) -> None:
        while not self._room.deleted and ((turn := self._computer_turn()) or self._chore()):
            try:
                if turn:
                    await self._play_computer(turn)
                else:
                    async with self._room.writing():
                        await self.run_task()
            except NoSuchRoomError:
                return
            except Exception as error:
                address, unforeseen = self._room.address, not isinstance(error, StoreError)
                _logger.error("The game at %s is held up: %s", address, error, exc_info=unforeseen)
                await asyncio.sleep(RETRY_SECONDS)

    async def _play_computer(self, turn: Turn) -> None:
        room = self._room
        think, level = room.listing.computer, room.match.seats[turn.seat].computer
        assert think is not None
        assert level is not None
        # No page can send an id with a colon, so none can block this one.
        move_id, seen = f"computer:{room.seq}", room.listing.rules.observe(room.state, turn.seat)
        command = await self._workers.run(partial(think, seen, level))
        try:
            await room.submit([turn.seat], Request(move_id, command, turn.number, now_ms()))
        except IllegalMoveError:
            if not room.result:  # Its opponent may have resigned while it thought.
                raise
