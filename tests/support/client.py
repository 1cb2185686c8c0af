"""A player who speaks the protocol directly, with no page."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx
from websockets.sync.client import ClientConnection, connect

from tests.support.server import Server

Json = dict[str, Any]


class Line:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.heard: list[Json] = []
        self.snapshot = self.receive()

    def receive(self) -> Json:
        self.heard.append(json.loads(self.socket.recv(timeout=60)))
        return self.heard[-1]

    @property
    def table(self) -> Json:
        """The latest state of a two-seat game."""
        events = [event for message in self.heard for event in message.get("events", [])]
        tables = [event["table"] for event in events if "table" in event]
        latest: Json = tables[-1] if tables else self.snapshot["view"]
        return latest

    def await_turn(self) -> None:
        while self.table["position"]["turn"] != "south" and not self.table["winner"]:
            self.receive()

    def send(self, command: Json, **envelope: object) -> str:
        message = {"id": uuid.uuid4().hex, "turn": self.table.get("turn"), **envelope}
        self.socket.send(json.dumps({"command": command, **message}))
        return str(message["id"])

    def answer(self, command_id: str) -> Json:
        while (message := self.receive()).get("id") != command_id:
            pass
        return message

    def play(self, command: Json, **envelope: object) -> Json:
        return self.answer(self.send(command, **envelope))


class Client:
    def __init__(self, server: Server) -> None:
        self.server = server
        # No connection is kept, so that the server may be restarted between two calls.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(base_url=server.url, trust_env=False, limits=limits, timeout=60)

    def create(self, game: str, seats: list[Json] | None = None, **options: object) -> str:
        wish = {"game": game, "options": options, "seats": seats}
        return str(self.http.post("/api/games", json=wish).raise_for_status().json()["id"])

    @contextmanager
    def join(self, room: str, **headers: str) -> Iterator[Line]:
        address = f"{self.server.url.replace('http', 'ws')}/api/games/{room}/socket"
        headers["Cookie"] = f"sapper={self.http.cookies.get('sapper')}"
        with connect(address, additional_headers=headers, proxy=None, max_size=None) as socket:
            yield Line(socket)

    def play(self, room: str, kind: str, **parts: object) -> None:
        """One move that must be accepted, on a socket of its own."""
        with self.join(room) as line:
            assert line.play({"kind": kind, **parts})["type"] == "update"

    def view(self, room: str) -> Json:
        with self.join(room) as line:
            seen: Json = line.snapshot["view"]
            return seen
