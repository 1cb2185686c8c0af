"""A full race, on servers that this starts on loopback.

The racers are told where the mines lie, so that every click opens exactly one square.
A click is timed from the moment it was due, and so is the news of it on the other screens.
"""

import argparse
import asyncio
import gc
import json
import random
import signal
from bisect import bisect_left
from collections.abc import Sequence
from time import perf_counter

import uvloop

from benchmarks.load.__main__ import Trial, serving
from benchmarks.load.wire import Browser, RefusedError
from benchmarks.report import percentile, report
from sapper.core.game import Json
from sapper.core.grid import Square, find
from sapper.solver.layout import Layout
from tests.support.server import Server

RACERS, CLICKS_A_SECOND = 50, 3
CLICK_MS, PROGRESS_MS, BOARD_MS = 50, 500, 100
LAST_NEWS_SECONDS = 1.5
"""How long the screens stay open after the last click."""


class Racer:
    def __init__(self, port: int, number: int) -> None:
        self.browser, self.number = Browser(port), number
        self.board_at = 0.0
        self.click_ms: list[float] = []
        self.made: list[tuple[float, float]] = []
        """When each click was due, and the progress that it made."""
        self.screen: list[tuple[float, bytes]] = []
        """The race's messages as they came. They are parsed afterwards, to spare the cores."""
        self.game: asyncio.Future[Json] = asyncio.get_running_loop().create_future()

    async def watch(self, race: str) -> None:
        socket = await self.browser.connect(f"/api/races/{race}/socket")
        try:
            while True:
                message = await socket.receive()
                self.screen.append((perf_counter(), message))
                if not self.game.done() and (shown := json.loads(message)).get("game"):
                    self.game.set_result(shown)
        finally:
            socket.close()

    async def race(self, mines: asyncio.Future[set[Square]], clicks: int) -> None:
        socket = await self.browser.connect(f"/api/games/{(await self.game)['game']}/socket")
        while (view := json.loads(await socket.receive())["view"])["concealed"] == "board":
            pass
        self.board_at = perf_counter()
        due = self.board_at + (1 + self.number / RACERS) / CLICKS_A_SECOND
        await asyncio.sleep(0.5 / CLICKS_A_SECOND)  # So that no other board waits for this work.
        solved = Layout(view["width"], view["height"], frozenset(await mines)).rows
        safe = [(row, col) for row, col in find(view["rows"], "H") if solved[row][col] != "*"]
        numbers = [(row, col) for row, col in safe if solved[row][col] != "0"]
        for count, square in enumerate(random.Random(self.number).sample(numbers, clicks), 1):
            await asyncio.sleep(due - perf_counter())
            start = min(due, perf_counter())  # A timer may fire a little early.
            socket.send(
                b'{"id":"m%d","command":{"kind":"open","square":[%d,%d]}}' % (count, *square)
            )
            if (answer := json.loads(await socket.receive()))["type"] != "update":
                raise RefusedError(answer)
            self.click_ms.append((perf_counter() - start) * 1000)
            # Half a square less, since the server rounds the progress.
            self.made.append((start, (count - 0.5) / len(safe)))
            due += 1 / CLICKS_A_SECOND
        socket.close()


async def run_race(server: Server, seconds: float) -> list[Racer]:
    host, *guests = racers = [Racer(server.port, number) for number in range(RACERS)]
    wish = b'{"size":"expert","name":"Racer 0","rounds":1}'
    race = (await host.browser.post("/api/races", wish))["id"]
    for guest in guests:
        await guest.browser.post(f"/api/races/{race}/join", b'{"name":"Racer %d"}' % guest.number)
    async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as group:
        screens = [group.create_task(racer.watch(race)) for racer in racers]
        await host.browser.post(f"/api/races/{race}/start", b"{}")
        mines = group.create_task(asyncio.to_thread(server.mines, (await host.game)["game"]))
        await asyncio.gather(*(it.race(mines, round(seconds * CLICKS_A_SECOND)) for it in racers))
        await asyncio.sleep(LAST_NEWS_SECONDS)
        for screen in screens:
            screen.cancel()
    return racers


def progress_ms(racers: Sequence[Racer]) -> list[float]:
    """For each click, the time until the last screen showed it. Infinite if one never did."""
    slowest = [[0.0] * len(racer.made) for racer in racers]
    for watcher in racers:
        shown = [(at, json.loads(message)) for at, message in watcher.screen]
        shown = [(at, race) for at, race in shown if race["game"]]
        times = [at for at, _ in shown] + [float("inf")]
        for racer, delays in zip(racers, slowest, strict=True):
            bar = [race["racers"][racer.number]["progress"] for _, race in shown]
            for click, (due, progress) in enumerate(racer.made):
                delays[click] = max(delays[click], (times[bisect_left(bar, progress)] - due) * 1000)
    return [delay for delays in slowest for delay in delays]


def report_race(racers: Sequence[Racer]) -> None:
    clicks, news = [ms for racer in racers for ms in racer.click_ms], progress_ms(racers)
    p99 = percentile(clicks, 99)
    figure = f"p50 {percentile(clicks, 50):.1f} ms, p99 {p99:.1f} ms of {len(clicks):,}"
    report("  a click", figure, f"{CLICK_MS} ms", p99 < CLICK_MS)
    figure = f"p50 {percentile(news, 50):.0f} ms, worst {max(news):.0f} ms"
    report("  progress on every screen", figure, f"{PROGRESS_MS} ms", max(news) < PROGRESS_MS)
    spread = (max(it.board_at for it in racers) - min(it.board_at for it in racers)) * 1000
    report("  first board to last", f"{spread:.0f} ms", f"{BOARD_MS} ms", spread < BOARD_MS)


TRIALS = {"sqlite": Trial(RACERS), "postgres": Trial(RACERS, postgres=True, workers=2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TRIALS, help="one database; both by default")
    parser.add_argument("--seconds", type=float, default=10, help="how long the racers click")
    arguments = parser.parse_args()
    if not 1 <= arguments.seconds <= 60:
        parser.error("--seconds must be from 1 to 60")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers stop too.
    gc.disable()  # The racers' own pauses would be charged to the server.
    for name in [arguments.only] if arguments.only else TRIALS:
        with serving(TRIALS[name]) as (server, _):
            racers = uvloop.run(run_race(server, arguments.seconds))
        print(TRIALS[name])
        report_race(racers)


if __name__ == "__main__":
    main()
