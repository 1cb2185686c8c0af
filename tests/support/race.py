"""People in a race, who speak its protocol directly."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from websockets.sync.client import ClientConnection, connect

from tests.support.client import Client, Json
from tests.support.server import Server


def hurried(*settings: str) -> tuple[str, ...]:
    """A `program` for a server with no countdown. Settings may assign to `rules` and `store`."""
    lines = [
        "from sapper.minesweeper.race import rules",
        "from sapper.minesweeper.web.race import store",
        "rules.COUNTDOWN_MS = 0",
        *settings,
        "import runpy; runpy.run_module('sapper', run_name='__main__')",
    ]
    return sys.executable, "-c", "; ".join(lines)


class Racer(Client):
    def __init__(self, server: Server, race: str = "") -> None:
        super().__init__(server)
        self.race = race

    @classmethod
    def host(cls, server: Server, **wish: object) -> "Racer":
        host = cls(server)
        link = host.http.post("/api/races", json={"size": "beginner", "name": "Host", **wish})
        host.race = link.raise_for_status().json()["id"]
        return host

    def guest(self, name: str, server: Server | None = None) -> "Racer":
        """Someone else, who joins this race."""
        guest = Racer(server or self.server, self.race)
        guest.ask("join", name=name)
        return guest

    def ask(self, command: str, **body: object) -> Any:
        answer = self.http.post(f"/api/races/{self.race}/{command}", json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def refusal(self, command: str, **body: object) -> str:
        answer = self.http.post(f"/api/races/{self.race}/{command}", json=body)
        assert answer.is_client_error, answer.text
        return str(answer.json()["code"])

    def look(self) -> Any:
        return self.http.get(f"/api/races/{self.race}").raise_for_status().json()

    def column(self, key: str) -> list[Any]:
        return [racer[key] for racer in self.look()["racers"]]

    def open_squares(self, most: int | None = None) -> None:
        """Opens covered safe squares in their own game: by default all, which clears the board."""
        game = self.look()["game"]
        mines = self.server.mines(game)
        with self.join(game) as line:
            safe = [
                [row, column]
                for row, marks in enumerate(line.snapshot["view"]["rows"])
                for column, mark in enumerate(marks)
                if mark == "H" and (row, column) not in mines
            ]
            for square in safe[:most]:
                line.play({"kind": "open", "square": square})

    @contextmanager
    def watch(self, language: str = "en") -> Iterator[ClientConnection]:
        address = f"{self.server.url.replace('http', 'ws')}/api/races/{self.race}/socket"
        headers = {
            "Cookie": f"sapper={self.http.cookies.get('sapper')}",
            "Accept-Language": language,
        }
        with connect(address, additional_headers=headers, proxy=None) as socket:
            yield socket


def hear(socket: ClientConnection, wanted: Callable[[Json], object] = bool) -> Json:
    """The next message for which this holds."""
    message: Json
    while not wanted(message := json.loads(socket.recv(timeout=30))):
        pass
    return message
