"""A real Sapper in a process of its own, for tests and benchmarks."""

import json
import os
import re
import sqlite3
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import httpx

SAPPER = (sys.executable, "-m", "sapper")


class Server:
    def __init__(
        self,
        database: Path,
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
        place = ["--port", str(self.port), "--database", f"sqlite:///{self.database}"]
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
        with closing(sqlite3.connect(self.database)) as connection:
            rows = connection.execute("SELECT events FROM log WHERE room = ? ORDER BY seq", [room])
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
        with closing(sqlite3.connect(self.database, timeout=10)) as connection, connection:
            connection.execute(
                "INSERT INTO rooms (id, game, created_ms) VALUES (?, ?, 0)", [planted, game]
            )
            connection.execute(
                "INSERT INTO seats (room, seat, player, name, computer)"
                " SELECT ?, seat, player, name, computer FROM seats WHERE room = ?",
                [planted, room],
            )
            connection.execute(
                "INSERT INTO log (room, seq, at_ms, version, events) VALUES (?, 0, 0, 1, ?)",
                [planted, json.dumps(events)],
            )
        return f"{self.url}/{game}/{planted}"
