"""A server whose clock a test can move, and a player of its daily boards."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from pathlib import Path
from time import time_ns

from sqlalchemy import URL

from tests.support.client import Client
from tests.support.server import Server

_SHIFTED = (
    "from sapper.rooms import clock; import pathlib, runpy; real = clock.now_ms; "
    "read = lambda: map(int, pathlib.Path({file!r}).read_text().split()); "
    "shifted = lambda rate, shift_ms: rate * real() + shift_ms; "
    "clock.now_ms = lambda: shifted(*read()); "
    "runpy.run_module('sapper', run_name='__main__')"
)


class Clock:
    """The time of the servers that it starts. It keeps running between moves."""

    def __init__(self, folder: Path) -> None:
        self._file, self._shift_ms = folder / "shift", 0
        self.today = date(2031, 3, 1)
        self.next_day()

    def serve(self, database: Path | URL | str) -> Server:
        code = _SHIFTED.format(file=str(self._file))
        return Server(database, program=(sys.executable, "-c", code))

    def next_day(self, days: int = 1) -> None:
        """Goes to noon of a later day."""
        self.today += timedelta(days)
        noon_ms = int(datetime.combine(self.today, time(12)).timestamp()) * 1000
        self._shift_to(noon_ms - time_ns() // 1_000_000)

    def skip(self, seconds: float) -> None:
        self._shift_to(self._shift_ms + int(seconds * 1000))

    @contextmanager
    def stopped(self) -> Iterator[None]:
        self._write(0, time_ns() // 1_000_000 + self._shift_ms)
        yield
        self._write(1, self._shift_ms)

    def _shift_to(self, shift_ms: int) -> None:
        self._shift_ms = shift_ms
        self._write(1, shift_ms)

    def _write(self, rate: int, shift_ms: int) -> None:
        (draft := self._file.with_suffix(".new")).write_text(f"{rate} {shift_ms}")
        draft.replace(self._file)


def ask(client: Client, level: str = "beginner", **more: str) -> str:
    answer = client.http.post("/api/minesweeper/daily", json={"level": level, **more})
    return str(answer.raise_for_status().json()["id"])


def clear(client: Client, room: str) -> None:
    mines = client.server.mines(room)
    with client.join(room) as line:
        rows = line.snapshot["view"]["rows"]
        safe = [
            [row, col]
            for row, marks in enumerate(rows)
            for col, mark in enumerate(marks)
            if (row, col) not in mines and not mark.isdigit()
        ]
        for sent in [line.send({"kind": "open", "square": square}) for square in safe]:
            line.answer(sent)


def win(client: Client, clock: Clock, seconds: float, level: str = "beginner", **more: str) -> str:
    room = ask(client, level, **more)
    clock.skip(seconds)
    clear(client, room)
    return room
