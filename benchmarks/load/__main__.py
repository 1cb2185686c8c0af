"""A crowd of Minesweeper players, on servers that this starts on loopback.

A move is timed from the moment it was due, so one that waits behind a slow move or a slow new game
is charged for the wait.
"""

import argparse
import asyncio
import gc
import resource
import signal
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Coroutine, Iterable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import uvloop

from benchmarks.load.meter import Meter, Usage
from benchmarks.load.players import Player, Tally
from benchmarks.load.wire import Browser
from benchmarks.report import percentile, report
from tests.support.postgres import Postgres
from tests.support.server import Server

MOST_MS, MOST_KB = 50, 100
SETTLE_SECONDS = 2
DOORS, FIRST_MOVES = 20, 4
"""How many players arrive at a time, and the moves that each makes before the timing."""
ASKERS = 4
FLAT_OUT_PLAYERS = 500
"""Enough that none of them meets the limit on a socket's messages."""


@dataclass(frozen=True)
class Trial:
    players: int
    postgres: bool = False
    workers: int = 1
    pace: float = 1
    askers: int = 0
    pointer: bool = False
    promised: bool = True
    """Whether the targets apply."""

    def __str__(self) -> str:
        parts = ["PostgreSQL" if self.postgres else "SQLite", f"{self.players:,} players"]
        parts += [f"{self.workers} workers"] * (self.workers > 1)
        parts += ["flat out"] * (not self.pace) + ["pointer paths"] * self.pointer
        return ", ".join(parts + [f"{self.askers} asking for help"] * bool(self.askers))


SECTIONS = {
    "sqlite": [Trial(100), Trial(400), Trial(1000)],
    "postgres": [
        Trial(100, postgres=True),
        Trial(250, postgres=True),
        Trial(500, postgres=True),
        Trial(500, postgres=True, workers=2),
    ],
    "hints": [Trial(players, askers=ASKERS) for players in (100, 400)],
    "pointer": [Trial(400, pointer=True, promised=False)],
    "ceiling": [Trial(FLAT_OUT_PLAYERS, pace=0), Trial(FLAT_OUT_PLAYERS, postgres=True, pace=0)],
}


@dataclass
class Outcome:
    tally: Tally
    usage: Usage
    memory: int
    stored_bytes: int
    overdue: list[float]
    """How long the moves that were unanswered at the end had waited."""


@contextmanager
def serving(trial: Trial) -> Iterator[tuple[Server, Meter]]:
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if trial.postgres else None
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = postgres.new_database() if postgres else Path(folder, "sapper.db")
        workers = ["--workers", str(trial.workers)] if trial.workers > 1 else []
        server = Server(database, *workers)
        stack.callback(server.process.wait)
        stack.callback(server.process.terminate)
        yield server, Meter(server, postgres)


@asynccontextmanager
async def crowd(people: Iterable[Coroutine[None, None, None]]) -> AsyncIterator[None]:
    """They are all under way when the body runs."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(person) for person in people]
        await asyncio.sleep(SETTLE_SECONDS)
        yield
        for task in tasks:
            task.cancel()


async def admit(players: Sequence[Player]) -> None:
    async def door(queue: Sequence[Player]) -> None:
        for player in queue:
            await player.arrive(FIRST_MOVES)

    await asyncio.gather(*(door(players[first::DOORS]) for first in range(DOORS)))


async def measure(trial: Trial, server: Server, meter: Meter, seconds: float) -> Outcome:
    tally = Tally()
    players = [Player(server.port, number, tally) for number in range(trial.players)]
    askers = [Player(server.port, -number, Tally()) for number in range(1, trial.askers + 1)]
    # What a server loads for its first game or hint is no player's share.
    await asyncio.gather(*(asker.ask_once(Tally()) for asker in askers))
    early = [Player(server.port, number, Tally()) for number in range(20)]
    async with crowd(player.play(0.1, 0, pointer=False) for player in early):
        pass
    empty = meter.memory()
    await admit(players)
    people = [
        player.play(trial.pace, number / len(players), pointer=trial.pointer)
        for number, player in enumerate(players)
    ]
    async with crowd([*people, *(asker.pester(tally) for asker in askers)]):
        stored = await asyncio.to_thread(meter.stored_bytes)
        before = await asyncio.to_thread(meter.usage)
        tally.restart()
        await asyncio.sleep(seconds)
        now, seen = perf_counter(), tally.copy()
        overdue = [(now - player.due) * 1000 for player in players if player.due < now]
        usage = meter.usage() - before
        return Outcome(seen, usage, meter.memory() - empty, meter.stored_bytes() - stored, overdue)


async def echoes_a_second(port: int, seconds: float) -> float:
    count = 0

    async def bounce() -> None:
        nonlocal count
        socket = await Browser(port).connect("/")
        try:
            while True:
                socket.send(b'{"id":"m100","command":{"kind":"open","square":[3,3]}}')
                await socket.receive()
                count += 1
        finally:
            socket.close()

    (await Browser(port).connect("/")).close()  # Waits for the server to start.
    async with crowd(bounce() for _ in range(FLAT_OUT_PLAYERS)):
        count, began = 0, perf_counter()
        await asyncio.sleep(seconds)
        return count / (perf_counter() - began)


def bare_echo(seconds: float) -> float:
    command = [sys.executable, "-m", "benchmarks.load.echo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        try:
            rate = uvloop.run(echoes_a_second(int(process.stdout.readline()), seconds))
        finally:
            process.kill()
    report("Bare echo", f"{rate:,.0f} messages a second")
    return rate


def report_pace(trial: Trial, outcome: Outcome) -> None:
    tally = outcome.tally
    times = tally.moves + outcome.overdue
    p50, p99 = percentile(times, 50), percentile(times, 99)
    figure = f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, worst {max(times):.0f} ms of {len(times):,}"
    met = p99 < MOST_MS and not tally.errors if trial.promised else None
    figure += f" moves, {tally.errors.total()} errors"
    report(str(trial), figure, f"{MOST_MS} ms and no error", met)
    if games := tally.new_games:
        figure = f"p50 {percentile(games, 50):.1f} ms, p99 {percentile(games, 99):.1f} ms"
        report("  new game and its socket", f"{figure} of {len(games):,}")
    if trial.askers:
        report("  meanwhile", ", ".join(f"{count} {work}" for work, count in tally.work.items()))
    else:  # The solver's processes come and go, and would drown the figure.
        each = outcome.memory / trial.players / 1000
        met = each < MOST_KB if trial.promised else None
        report("  memory", f"{each:.0f} kB a player", f"{MOST_KB} kB", met)


def report_costs(trial: Trial, outcome: Outcome) -> None:
    """New games and paths are counted in with the moves."""
    usage, moves = outcome.usage, len(outcome.tally.moves) or 1
    users = {"server": usage.server, "PostgreSQL": usage.postgres, "load generator": usage.players}
    shares = [
        f"{name} {spent / moves * 1e6:,.0f} µs ({spent / usage.wall:.0%} of a core)"
        for name, spent in users.items()
        if trial.postgres or name != "PostgreSQL"
    ]
    report("  processor time for a move", ", ".join(shares))
    report("  database", f"{outcome.stored_bytes / moves:,.0f} bytes a move")
    for error, count in outcome.tally.errors.most_common(5):
        report("  error", f"{count} times, {error}")


def run(trials: Sequence[Trial], seconds: float) -> None:
    echo = 0.0 if all(trial.pace for trial in trials) else bare_echo(seconds / 3)
    for trial in trials:
        with serving(trial) as (server, meter):
            length = seconds if trial.pace else seconds / 2
            outcome = uvloop.run(measure(trial, server, meter, length))
        gc.collect()
        if trial.pace:
            report_pace(trial, outcome)
        else:
            rate = len(outcome.tally.moves) / outcome.usage.wall
            report(str(trial), f"{rate:,.0f} moves a second, {rate / echo:.3f} of the bare echo")
        report_costs(trial, outcome)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--seconds", type=float, default=12, help="how long a crowd is timed")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"there is no section {min(unknown)}: choose from {', '.join(SECTIONS)}")
    if not arguments.seconds >= 1:
        parser.error("--seconds must be at least 1")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers stop too.
    gc.disable()  # The players' own pauses would be charged to the server.
    for section in arguments.sections or SECTIONS:
        run(SECTIONS[section], arguments.seconds)


if __name__ == "__main__":
    main()
