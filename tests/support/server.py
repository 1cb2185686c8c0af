"""A real Sapper in a process of its own, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx
from sqlalchemy import URL, Connection, NullPool, create_engine, text

SAPPER = (sys.executable, "-m", "sapper")


def address(database: Path | URL | str) -> str:
    """What `--database` takes for a file, or for an address in either form."""
    if isinstance(database, URL):
        return database.set(drivername="postgresql").render_as_string(hide_password=False)
    return str(database) if "://" in str(database) else f"sqlite:///{database}"


@contextmanager
def connected(database: Path | URL | str) -> Iterator[Connection]:
    """A transaction behind Sapper's back."""
    url = address(database).replace("postgresql://", "postgresql+psycopg://")
    with create_engine(url, poolclass=NullPool).begin() as connection:
        yield connection


def eventually(check: Callable[[], object]) -> object:
    for _ in range(1200):
        if answer := check():
            return answer
        time.sleep(0.05)
    raise TimeoutError


class Server:
    def __init__(
        self,
        database: Path | URL | str,
        *arguments: str,
        program: Sequence[str] = SAPPER,
        warm_up: bool = False,
    ) -> None:
        self._switches = {"SAPPER_WARM_UP": str(int(warm_up))}
        self.database = database
        self.port = 0
        self._command = [*program, "serve", "--no-open", *arguments]
        self.start()

    def start(self) -> None:
        """Starts it, on the same port as before if it has already run."""
        place = ["--port", str(self.port), "--database", address(self.database)]
        self.process = subprocess.Popen(
            [*self._command, *place],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | self._switches,
        )
        assert self.process.stdout is not None
        greeting = re.search(r"http://[^/]+:(\d+)", self.process.stdout.readline())
        assert greeting, "the server did not start"
        self.url, self.port = greeting[0], int(greeting[1])
        httpx.get(f"{self.url}/healthz", timeout=30, trust_env=False).raise_for_status()

    def kill(self) -> None:
        """As kill -9 does."""
        self.process.kill()
        self.process.wait()
        assert self.process.stdout is not None
        self.process.stdout.close()

    def restart(self) -> None:
        self.kill()
        self.start()

    def events(self, room: str) -> list[dict[str, object]]:
        """A room's stored events, read behind the server's back."""
        query = text("SELECT events FROM log WHERE room = :room ORDER BY seq")
        with connected(self.database) as connection:
            rows = connection.execute(query, {"room": room})
            return [event for (events,) in rows for event in json.loads(events)]

    def mines(self, room: str) -> set[tuple[int, int]]:
        """Where a room's mines lie, once they are dealt."""
        for _ in range(500):
            for event in self.events(room):
                if event["kind"] == "dealt" and isinstance(event["mines"], list):
                    return {(row, col) for row, col in event["mines"]}
            time.sleep(0.02)
        raise TimeoutError(f"No mines were dealt in {room}")

    def plant(self, game: str, events: list[dict[str, object]], room: str) -> str:
        """Stores a prepared game with the players of another room, and returns its address."""
        planted = room[::-1]
        values = {"new": planted, "old": room, "game": game, "events": json.dumps(events)}
        with connected(self.database) as connection:
            for statement in (
                "INSERT INTO rooms (id, game, created_ms) VALUES (:new, :game, 0)",
                "INSERT INTO seats (room, seat, player, name, computer)"
                " SELECT :new, seat, player, name, computer FROM seats WHERE room = :old",
                "INSERT INTO log (room, seq, at_ms, version, events)"
                " VALUES (:new, 0, 0, 1, :events)",
            ):
                connection.execute(text(statement), values)
        return f"{self.url}/{game}/{planted}"
