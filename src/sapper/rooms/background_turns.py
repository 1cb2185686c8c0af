"""A room's computer moves and slow tasks. They follow from its state, so they survive a crash."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from sapper.core.game import IllegalMoveError, Seat, Turn
from sapper.rooms.clock import now_ms
from sapper.rooms.log_writer import LogWriter
from sapper.rooms.request import Request
from sapper.rooms.state import RoomState
from sapper.store.errors import NoSuchRoomError, StoreError
from sapper.workers.pool import Workers

RETRY_SECONDS = 2
HEAD_START_SECONDS = 2
"""How long such work is left to the process whose move called for it."""

_logger = logging.getLogger(__name__)


class BackgroundTurns:
    def __init__(
        self,
        state: RoomState,
        log: LogWriter,
        workers: Workers,
        submit: Callable[[Sequence[Seat], Request], Awaitable[bool]],
    ) -> None:
        self._state, self._log, self._workers, self._submit = state, log, workers, submit
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        needed = self._state.background_task or self._computer_turn()
        if needed and (not self._task or self._task.done()):
            self._task = asyncio.create_task(self._run())

    def start_later(self) -> None:
        """Takes over if the process that wrote last does not go on."""
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(HEAD_START_SECONDS, self.start)

    def close(self) -> None:
        for pending in (self._task, self._timer):
            if pending:
                pending.cancel()

    async def run_task(self) -> bool:
        """Says whether the game was waiting for a task. The caller holds the log's lock."""
        if (task := self._state.background_task) is None:
            return False
        answer = await self._workers.run(task.work)
        at_ms = now_ms()
        await self._log.record(task.conclude(answer, at_ms), at_ms)
        return True

    def _computer_turn(self) -> Turn | None:
        turn = self._state.turn
        return turn if turn and self._state.match.seats[turn.seat].computer else None

    async def _run(self) -> None:
        state = self._state
        while not state.deleted and ((turn := self._computer_turn()) or state.background_task):
            try:
                if turn:
                    await self._play_computer(turn)
                else:
                    async with self._log.writing():
                        await self.run_task()
            except NoSuchRoomError:
                return
            except Exception as error:
                address, unforeseen = state.address, not isinstance(error, StoreError)
                _logger.error("The game at %s is held up: %s", address, error, exc_info=unforeseen)
                await asyncio.sleep(RETRY_SECONDS)

    async def _play_computer(self, turn: Turn) -> None:
        state = self._state
        choose, level = state.listing.computer, state.match.seats[turn.seat].computer
        assert choose is not None
        assert level is not None
        move_id = f"computer:{state.seq}"  # No page can send an id with a colon, and so block it.
        observation = state.listing.rules.observe(state.game, turn.seat)
        command = await self._workers.run(partial(choose, observation, level))
        try:
            await self._submit([turn.seat], Request(move_id, command, turn.number, now_ms()))
        except IllegalMoveError:
            if not state.result:  # Its opponent may have resigned while it thought.
                raise
