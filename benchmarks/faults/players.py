"""Friends who play on through every fault, reconnecting and resending as a page does."""

import asyncio
import json
import random
import uuid
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from sapper.core.game import Json
from sapper.core.grid import find

RETRY_SECONDS = 0.1
SILENCE_SECONDS = 12
"""After this long a page gives up on a socket."""


@dataclass
class Club:
    """What the players have in common."""

    urls: Sequence[str]
    http: httpx.AsyncClient
    dice: random.Random
    think_seconds: float
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    async def post(self, cookie: str, path: str, body: Json) -> Json:
        while True:
            with suppress(httpx.TransportError):
                url, headers = self.dice.choice(self.urls) + path, {"Cookie": cookie}
                answer = await self.http.post(url, json=body, headers=headers)
                if answer.status_code != 503:
                    return dict(answer.raise_for_status().json())
            await asyncio.sleep(RETRY_SECONDS)


class Player:
    def __init__(self, club: Club, game: str, room: str, seat: int, cookie: str) -> None:
        self.club, self.game, self.room, self.seat, self.cookie = club, game, room, seat, cookie
        self.url: str | None = None
        self.seen: dict[int, Json] = {}
        """The game as it was shown at each `seq`."""
        self.match: Json = {}
        self.confirmed: list[str] = []
        self._seq = -1
        self._unconfirmed: Json | None = None

    def connect(self, url: str) -> connect:
        address = f"{url.replace('http', 'ws')}/api/games/{self.room}/socket"
        return connect(address, additional_headers={"Cookie": self.cookie}, proxy=None)

    async def play_to_the_end(self, friend: "Player") -> None:
        while True:
            self.url = self.club.dice.choice([url for url in self.club.urls if url != friend.url])
            with suppress(OSError, WebSocketException):
                async with self.connect(self.url) as socket:
                    await self._play(socket)
                    return
            await asyncio.sleep(RETRY_SECONDS)

    async def _play(self, socket: ClientConnection) -> None:
        if self._unconfirmed:
            await socket.send(json.dumps(self._unconfirmed))
        while True:
            self._hear(json.loads(await asyncio.wait_for(socket.recv(), SILENCE_SECONDS)))
            if self._unconfirmed:
                continue
            if self.match["result"]:
                return
            if self.match["turn"] == self.seat:
                await asyncio.sleep(self.club.dice.uniform(0, 2 * self.club.think_seconds))
                view = self.seen[self._seq]
                move = {"id": uuid.uuid4().hex, "turn": view["turn"], "command": self._choose(view)}
                self._unconfirmed = move
                await socket.send(json.dumps(move))

    def _hear(self, message: Json) -> None:
        kind, counts = message["type"], self.club.counts
        self.match = message.get("match", self.match)
        if kind == "snapshot":
            counts["connections"] += 1
            counts["resent"] += self._unconfirmed is not None
            self._expect(message["seq"] >= self._seq, "a snapshot went back in time")
            self._see(message["seq"], message["view"])
        elif kind == "update":
            self._expect(message["seq"] == self._seq + 1, "an update was skipped or repeated")
            tables = [event["table"] for event in message["events"]]
            self._see(message["seq"], self.seen[self._seq] | (tables[-1] if tables else {}))
        if self._unconfirmed and message.get("id") == self._unconfirmed["id"]:
            self._expect(kind != "refused", f"a legal move was refused: {message.get('reason')}")
            counts["repeats"] += kind == "repeat"
            if kind != "refused":
                self.confirmed.append(message["id"])
                counts["moves"] += 1
            self._unconfirmed = None

    def _see(self, seq: int, view: Json) -> None:
        self._seq = seq
        self._expect(self.seen.setdefault(seq, table(view)) == table(view), "a position changed")

    def _expect(self, holds: bool, fault: str) -> None:
        if not holds:
            self.club.faults.append(f"{self.room}: {fault}")

    def _choose(self, view: Json) -> Json:
        if self.game == "flags":
            return {"kind": "open", "square": self.club.dice.choice(list(find(view["rows"], "H")))}
        if not (forward := [move for move in view["moves"] if move["gains"]]):
            return {"kind": "end_turn"}
        move = self.club.dice.choice(forward)
        return {"kind": "step", "origin": move["origin"], "target": move["target"]}


def table(view: Json) -> Json:
    """A view without Minefield's list of moves, which a page builds up from the updates."""
    return {key: value for key, value in view.items() if key != "log"}
