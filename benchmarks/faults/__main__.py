"""Kills servers and restarts PostgreSQL under duels and races, and checks that nothing is lost."""

import argparse
import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import cycle

import httpx
from sqlalchemy import text

from benchmarks.faults import racers
from benchmarks.faults.players import Club, Player, table
from benchmarks.report import report
from sapper.core.game import Json
from tests.support.postgres import Postgres
from tests.support.server import Server, connected

KILLS, RESTARTS, SERVERS, PAIRS = 100, 10, 3, 8
THINK_SECONDS, FINISH_SECONDS = 0.1, 120
MOVES_BETWEEN_FAULTS = 10
WISHES: list[Json] = [
    {"game": game, "options": options, "seats": [{}, {"friend": True}], "match": terms}
    for terms in ({"clock_seconds": 600}, {})
    for game, options in (("flags", {}), ("minefield", {"goal": 2}))
]

Pair = tuple[Player, Player]


def run(postgres: Postgres, kills: int, restarts: int, pairs: int) -> Club:
    """The club's `faults` are empty if all went well."""
    database = postgres.new_database()
    with ExitStack() as stack:
        servers = []
        for _ in range(SERVERS):
            servers.append(Server(database))
            stack.callback(servers[-1].kill)
        faults = ["kill"] * kills + [("immediate", "fast")[n % 2] for n in range(restarts)]
        return asyncio.run(_run(postgres, servers, faults, pairs))


async def _run(postgres: Postgres, servers: list[Server], faults: list[str], pairs: int) -> Club:
    games: list[Pair] = []
    races: list[list[racers.Racer]] = []
    calm = asyncio.Event()

    async def keep_playing(wish: Json, cookies: Sequence[str]) -> None:
        while not calm.is_set():
            room = (await club.post(cookies[0], "/api/games", wish))["id"]
            await club.post(cookies[1], f"/api/games/{room}/accept", {})
            one, other = (Player(club, wish["game"], room, *seat) for seat in enumerate(cookies))
            games.append((one, other))
            await asyncio.gather(one.play_to_the_end(other), other.play_to_the_end(one))

    async def keep_racing(cookies: Sequence[str]) -> None:
        while not calm.is_set():
            races.append(await racers.run_race(club, cookies))

    async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
        club = Club([server.url for server in servers], http, random.Random(8), THINK_SECONDS)
        club.dice.shuffle(faults)
        async with asyncio.timeout(None) as patience, asyncio.TaskGroup() as tasks:
            for _, wish in zip(range(pairs), cycle(WISHES)):
                tasks.create_task(keep_playing(wish, [await _new_cookie(club) for _ in range(2)]))
            tasks.create_task(keep_racing([await _new_cookie(club) for _ in range(racers.RACERS)]))
            for fault in faults:
                patience.reschedule(asyncio.get_running_loop().time() + FINISH_SECONDS)
                await _await_moves(club)
                if fault == "kill":
                    in_use = {player.url for pair in games[-pairs:] for player in pair}
                    victim = club.dice.choice([it for it in servers if it.url in in_use])
                    await asyncio.to_thread(victim.restart)
                else:
                    await asyncio.to_thread(postgres.restart, fault)
            calm.set()
            club.think_seconds = 0
        for pair in games:
            club.faults += [f"{pair[0].room}: {fault}" for fault in await _audit(pair, servers)]
        with connected(servers[0].database) as connection:
            for race in races:
                club.faults += [
                    f"{race[0].race}: {it}" for it in await racers.audit(race, connection)
                ]
    club.counts.update(games=len(games), races=len(races))
    return club


async def _new_cookie(club: Club) -> str:
    answer = await club.http.get(f"{club.urls[0]}/minefield")
    club.http.cookies.clear()
    return f"sapper={answer.cookies['sapper']}"


async def _await_moves(club: Club) -> None:
    """A fault counts only if it strikes games that are going on."""
    enough = club.counts["moves"] + MOVES_BETWEEN_FAULTS
    while club.counts["moves"] < enough:  # noqa: ASYNC110 - the pause also varies the moment
        await asyncio.sleep(club.dice.uniform(0, 0.1))


async def _audit(pair: Pair, servers: Sequence[Server]) -> list[str]:
    one, other = pair
    query = text("SELECT seq, command_id FROM log WHERE room = :room ORDER BY seq")
    with connected(servers[0].database) as connection:
        rows = connection.execute(query, {"room": one.room}).all()
    stored, last = Counter(row.command_id for row in rows if row.command_id), len(rows) - 1
    endings = [player.seen.get(last) for player in pair]
    for server in servers:
        async with one.connect(server.url) as socket:
            endings.append(table(json.loads(await socket.recv())["view"]))
    both_saw = one.seen.keys() & other.seen.keys()
    checks = {
        "the log is not the confirmed moves": stored == Counter(one.confirmed + other.confirmed),
        "the log has a gap": rows[-1].seq == last,
        "the players saw different games": all(one.seen[n] == other.seen[n] for n in both_saw),
        "the endings differ": all(ending == endings[-1] for ending in endings),
        "it was not played out": all(it.match["result"]["reason"] == "played" for it in pair),
    }
    return [fault for fault, holds in checks.items() if not holds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS)
    parser.add_argument("--restarts", type=int, default=RESTARTS)
    parser.add_argument("--pairs", type=int, default=PAIRS)
    wish, began = parser.parse_args(), time.monotonic()
    with Postgres() as postgres:
        club = run(postgres, wish.kills, wish.restarts, wish.pairs)
    counts = club.counts
    report(
        f"{wish.kills} kills and {wish.restarts} restarts in {time.monotonic() - began:.0f} s",
        f"{counts['games']} games finished, {counts['moves']} moves confirmed, "
        f"{counts['connections']} connections, {counts['resent']} moves resent, "
        f"of which {counts['repeats']} were already stored",
    )
    report("Races", f"{counts['races']} finished, {counts['race clicks']} clicks confirmed")
    report("Faults", "; ".join(club.faults) or "none", "none", not club.faults)


if __name__ == "__main__":
    main()
