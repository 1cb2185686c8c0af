"""Racers who play on through every fault, and the check that no place or point was lost."""

import asyncio
import json
import uuid
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import httpx
from sqlalchemy import Connection, text
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.faults.players import RETRY_SECONDS, SILENCE_SECONDS, Club
from sapper.core.game import Json
from sapper.core.grid import Rows, find, paint, tally
from sapper.solver.layout import NUMBERS
from sapper.solver.steps import deduce, read_clues

RACERS, ROUNDS = 3, 2
WISH = {"size": "beginner", "rounds": ROUNDS, "sudden_death": True}
GUESSES = 0.05
"""The share of clicks that are guesses, so that some racers are placed by progress."""


class Racer:
    def __init__(self, club: Club, race: str, cookie: str) -> None:
        self.club, self.race, self.cookie = club, race, cookie
        self.shown: Json = {"results": []}
        self.confirmed: dict[str, list[str]] = {}
        """The ids of the confirmed clicks in each game."""
        self.opened: dict[str, int] = {}
        """How many squares were open at the end of each game."""
        self.cleared: set[str] = set()
        self._unconfirmed: Json | None = None

    async def race_to_the_end(self) -> None:
        for number in range(ROUNDS):
            await self._take_part(number)

    async def _take_part(self, number: int) -> None:
        await self.wait_for(lambda race: race["round"] >= number)
        while self.shown["is_host"] and self.shown["round"] == number:
            # It is refused if an earlier try was stored, but its answer was lost.
            with suppress(httpx.HTTPStatusError):
                await self.club.post(self.cookie, f"/api/races/{self.race}/start", {})
            await self.wait_for(lambda race: True)
        await self.wait_for(lambda race: race["round"] > number)
        self.confirmed[game := self.shown["game"]] = []
        await self._connected(f"/api/games/{game}/socket", lambda it: self._play(it, game))
        await self.wait_for(lambda race: len(race["results"]) > number)

    async def wait_for(self, wanted: Callable[[Json], bool], url: str | None = None) -> None:
        async def listen(socket: ClientConnection) -> None:
            while True:
                race, earlier = await _receive(socket), self.shown["results"]
                if race["results"][: len(earlier)] != earlier:
                    self.club.faults.append(f"{self.race}: a round's results changed")
                self.shown = race
                if wanted(race):
                    return

        await self._connected(f"/api/races/{self.race}/socket", listen, url)

    async def _connected(
        self, path: str, work: Callable[[ClientConnection], Awaitable[None]], url: str | None = None
    ) -> None:
        while True:
            address = (url or self.club.dice.choice(self.club.urls)).replace("http", "ws") + path
            headers = {"Cookie": self.cookie}
            with suppress(OSError, WebSocketException):
                async with connect(address, additional_headers=headers, proxy=None) as socket:
                    return await work(socket)
            await asyncio.sleep(RETRY_SECONDS)

    async def _play(self, socket: ClientConnection, game: str) -> None:
        while (view := (await _receive(socket))["view"])["concealed"] == "board":
            pass
        rows, status = tuple(view["rows"]), view["status"]
        while self._unconfirmed or status == "playing":
            if not self._unconfirmed:
                await asyncio.sleep(self.club.dice.uniform(0, 4 * self.club.think_seconds))
                self._unconfirmed = {"id": uuid.uuid4().hex, "command": self._choose(rows)}
            await socket.send(json.dumps(self._unconfirmed))
            while self._unconfirmed:
                message = await _receive(socket)
                for event in message.get("events", ()):
                    rows, status = paint(rows, event["runs"]), event["status"]
                if message.get("id") == self._unconfirmed["id"]:
                    self._settle(message, game)
        self.opened[game] = tally(rows, NUMBERS)
        if status == "won":
            self.cleared.add(game)

    def _settle(self, answer: Json, game: str) -> None:
        self._unconfirmed = None
        if answer["type"] == "refused":
            self.club.faults.append(f"{game}: a legal click was refused: {answer['reason']}")
        else:
            self.confirmed[game].append(answer["id"])
            self.club.counts["race clicks"] += 1

    def _choose(self, rows: Rows) -> Json:
        steps, mines = deduce(read_clues(rows))
        squares = sorted({square for step in steps for square in step.safe})
        if not squares or self.club.dice.random() < GUESSES:
            squares = [square for square in find(rows, "H") if square not in mines]
        return {"kind": "open", "square": self.club.dice.choice(squares)}


async def _receive(socket: ClientConnection) -> Json:
    return dict(json.loads(await asyncio.wait_for(socket.recv(), SILENCE_SECONDS)))


async def run_race(club: Club, cookies: Sequence[str]) -> list[Racer]:
    race = (await club.post(cookies[0], "/api/races", WISH | {"name": "Racer 0"}))["id"]
    for number, cookie in enumerate(cookies[1:], 1):
        await club.post(cookie, f"/api/races/{race}/join", {"name": f"Racer {number}"})
    racers = [Racer(club, race, cookie) for cookie in cookies]
    await asyncio.gather(*(racer.race_to_the_end() for racer in racers))
    return racers


async def audit(racers: Sequence[Racer], connection: Connection) -> list[str]:
    query = text("SELECT command_id FROM log WHERE room = :room AND command_id IS NOT NULL")
    clicks = {game: ids for racer in racers for game, ids in racer.confirmed.items()}
    opened = {game: count for racer in racers for game, count in racer.opened.items()}
    cleared = {game for racer in racers for game in racer.cleared}
    endings = [racer.shown for racer in racers]
    for url in racers[0].club.urls:
        await racers[0].wait_for(lambda race: True, url)
        endings.append(racers[0].shown)
    results, table = endings[-1]["results"], endings[-1]["racers"]
    entries = [entry for placed in results for entry in placed]

    def merit(entry: Json) -> tuple[int, int]:
        return opened[entry["game"]], -(entry["time_ms"] or 0)

    checks = {
        "the log is not the confirmed clicks": all(
            Counter(connection.scalars(query, {"room": game})) == Counter(ids)
            for game, ids in clicks.items()
        ),
        "the endings differ": all(
            (it["over"], it["results"], it["racers"]) == (True, results, table) for it in endings
        ),
        "a game has no place": Counter(it["game"] for it in entries) == Counter(list(clicks)),
        "a win was lost": {it["game"] for it in entries if it["time_ms"] is not None} == cleared,
        "a place or its points are wrong": all(
            entry["place"] == 1 + sum(merit(other) > merit(entry) for other in placed)
            and entry["points"] == sum(merit(other) < merit(entry) for other in placed)
            for placed in results
            for entry in placed
        ),
        "the points do not add up": all(
            racer["points"] == sum(it["points"] for it in entries if it["seat"] == racer["seat"])
            for racer in table
        ),
    }
    return [fault for fault, holds in checks.items() if not holds]
