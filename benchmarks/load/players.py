"""Minesweeper players who know only what their page is sent."""

import asyncio
import json
import math
import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from time import perf_counter
from typing import Any

from benchmarks.load.wire import Browser, RefusedError, Socket
from sapper.core.grid import Grid

LEVELS = ("beginner", "intermediate", "expert")
OVER = ("won", "lost")
PATH_MOVES, SAMPLES = 15, 375
"""A page sends the pointer's path every 15 seconds: here it moves half the time."""
FAILURES = (OSError, EOFError, RefusedError)


@dataclass
class Tally:
    """What a crowd has seen. Times are in milliseconds."""

    moves: list[float] = field(default_factory=list)
    new_games: list[float] = field(default_factory=list)
    work: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)

    def restart(self) -> None:
        """Errors stay: one while the crowd arrived counts too."""
        self.moves, self.new_games, self.work = [], [], Counter()

    def copy(self) -> "Tally":
        return Tally(self.moves[:], self.new_games[:], self.work.copy(), self.errors.copy())


class Board:
    """Flags and chords wherever one number settles it, and otherwise guesses."""

    def __init__(self, width: int, height: int, chance: random.Random) -> None:
        self._width, self._chance = width, chance
        self._around = _neighbours(width, height)
        self._marks = ["H"] * (width * height)
        self._promising: list[int] = []

    def paint(self, runs: list[Any]) -> None:
        for row, col, marks in runs:
            start = row * self._width + col
            self._marks[start : start + len(marks)] = marks
            for index in range(start, start + len(marks)):
                if self._marks[index] != "0":
                    self._promising += (index, *self._around[index])

    def choose(self) -> bytes:
        marks = self._marks
        while self._promising:
            if (number := marks[index := self._promising.pop()]) not in "12345678":
                continue
            seen = [marks[near] for near in self._around[index]]
            covered, missing = seen.count("H"), int(number) - seen.count("F")
            if covered and missing in (0, covered):
                target = self._around[index][seen.index("H")]
                if missing:
                    return self._command(b'"mark","mark":"F"', target)
                if covered > 1:
                    return self._command(b'"chord"', index)
                return self._command(b'"open"', target)
        covered_squares = [index for index, mark in enumerate(marks) if mark == "H"]
        return self._command(b'"open"', self._chance.choice(covered_squares))

    def _command(self, kind: bytes, index: int) -> bytes:
        return b'{"kind":%s,"square":[%d,%d]}' % (kind, *divmod(index, self._width))


@cache
def _neighbours(width: int, height: int) -> list[list[int]]:
    grid = Grid(width, height)
    return [[row * width + col for row, col in grid.around(square)] for square in grid]


class Player:
    def __init__(self, port: int, number: int, tally: Tally) -> None:
        self._browser, self._tally = Browser(port), tally
        self._chance = random.Random(number)
        self._level = LEVELS[number % len(LEVELS)]
        self._socket: Socket | None = None
        self._sent = number  # So that the crowd does not send its paths in step.
        self.due = math.inf

    async def arrive(self, moves: int) -> None:
        """Gets some way into a game, so that the crowd does not deal all its boards at once."""
        try:
            await self._begin(size=self._level)
            for _ in range(moves):
                await self._move()
                if self._status in OVER:
                    self._leave()
                    await self._begin(size=self._level)
        except FAILURES as error:
            self._tally.errors[str(error)] += 1
            self._leave()

    async def play(self, pace: float, delay: float, *, pointer: bool) -> None:
        """A move is due every `pace` seconds, however late the last one was. 0 is flat out."""
        self.due = perf_counter() + delay
        try:
            async with asyncio.TaskGroup() as aside:
                while True:
                    try:
                        if self._socket is None:
                            await self._begin(size=self._level)
                        if (early := self.due - perf_counter()) > 0:
                            await asyncio.sleep(early)
                        start = min(self.due, perf_counter())  # A timer may fire a little early.
                        await self._move()
                        self._tally.moves.append((perf_counter() - start) * 1000)
                        if pointer and self._sent % PATH_MOVES == 0:
                            aside.create_task(self._send_path())
                        if self._status in OVER:
                            self._leave()
                    except FAILURES as error:
                        self._tally.errors[str(error)] += 1
                        self._leave()
                        await asyncio.sleep(0.1)
                    self.due = self.due + pace if pace else perf_counter()
        finally:
            self._leave()

    async def pester(self, tally: Tally) -> None:
        """Asks for no-guess Expert boards and hints on them, for as long as it is let."""
        while True:
            try:
                await self.ask_once(tally)
            except FAILURES as error:
                limited = str(error).startswith(("429", "503"))
                counts = tally.work if limited else tally.errors
                counts["refusals at a limit" if limited else str(error)] += 1
                await asyncio.sleep(0.5)

    async def ask_once(self, tally: Tally) -> None:
        try:
            await self._begin(size="expert", no_guess=True)
            await self._move()
            while self._dealing:
                await self._hear()
            tally.work["no-guess boards"] += 1
            for _ in range(3):
                if self._status == "playing":
                    await self._browser.post(f"/api/games/{self._room}/advice/hint")
                    tally.work["hints"] += 1
                    await self._move()
            await self._send(b'{"kind":"abandon"}')
        finally:
            self._leave()

    async def _begin(self, **options: object) -> None:
        began = perf_counter()
        wish = json.dumps({"game": "minesweeper", "options": options})
        self._room = (await self._browser.post("/api/games", wish.encode()))["id"]
        self._socket = await self._browser.connect(f"/api/games/{self._room}/socket")
        snapshot = json.loads(await self._socket.receive())
        view, self._now_ms = snapshot["view"], snapshot["now_ms"]
        self._board = Board(view["width"], view["height"], self._chance)
        self._status, self._dealing = view["status"], False
        self._tally.new_games.append((perf_counter() - began) * 1000)

    async def _move(self) -> None:
        if self._status != "dead":
            await self._send(self._board.choose())
        else:
            await self._send(self._chance.choice([b'{"kind":"undo"}', b'{"kind":"give_up"}']))

    async def _send(self, command: bytes) -> None:
        assert self._socket is not None
        self._sent += 1
        self._socket.send(b'{"id":"m%d","command":%s}' % (self._sent, command))
        while await self._hear() != f"m{self._sent}":
            pass

    async def _hear(self) -> object:
        """Takes in one message, and returns the id that it confirms."""
        assert self._socket is not None
        message = json.loads(await self._socket.receive())
        if message["type"] != "update":
            raise RefusedError(message.get("reason", message["type"]))
        self._now_ms = message["now_ms"]
        for event in message["events"]:
            self._status, self._dealing = event["status"], event["dealing"]
            if self._status not in (*OVER, "dead"):
                self._board.paint(event["runs"])
        return message.get("id")

    async def _send_path(self) -> None:
        times = range(self._now_ms - 20 * SAMPLES, self._now_ms, 20)
        samples = b",".join([b"[%d,4.25,6.75]" % ms for ms in times])
        try:
            await self._browser.post(f"/api/games/{self._room}/path", b'{"samples":[%s]}' % samples)
        except FAILURES as error:
            self._tally.errors[str(error)] += 1

    def _leave(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None
