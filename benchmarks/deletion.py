"""How long another player's moves take while a history of 20,000 games is deleted."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.report import percentile, report
from sapper.store import tables
from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.server import Server, connected

GAMES = 20_000
MOST_MS = 100


def store_history(client: Client) -> None:
    """Plays one game, and copies its rows."""
    room = client.create("minesweeper", size="expert")
    client.play(room, "open", square=[0, 0])
    client.play(room, "give_up")
    with connected(client.server.database) as connection:
        for table in (tables.rooms, tables.seats, tables.log, tables.results):
            key = "id" if table is tables.rooms else "room"
            rows = connection.execute(table.select().where(table.c[key] == room)).mappings().all()
            copies = [{**row, key: f"{n:012}"} for n in range(GAMES - 1) for row in rows]
            connection.execute(table.insert(), copies)


def measure(name: str, database: Path | str) -> None:
    server = Server(database)
    try:
        store_history(owner := Client(server))
        other, waits = Client(server), list[float]()
        with other.join(other.create("minesweeper")) as line, ThreadPoolExecutor() as threads:
            address, began = "/api/account/delete-history", time.perf_counter()
            deleting = threads.submit(
                owner.http.post, address, json={"confirmed": True}, timeout=600
            )
            while not deleting.done():
                sent = time.perf_counter()
                move = {"kind": "mark", "square": [0, 0], "mark": "FH"[len(waits) % 2]}
                assert line.play(move)["type"] == "update"
                waits.append((time.perf_counter() - sent) * 1000)
                time.sleep(0.02)
            deleting.result().raise_for_status()
    finally:
        server.kill()
    p99 = percentile(waits, 99)
    report(f"{name}, the deletion", f"{time.perf_counter() - began:.1f} s")
    figure = f"median {median(waits):.1f} ms, p99 {p99:.0f} ms, worst {max(waits):.0f} ms"
    report("  another player's move", figure, f"p99 {MOST_MS} ms", p99 <= MOST_MS)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        measure("SQLite", Path(folder, "sapper.db"))
        measure("PostgreSQL", postgres.new_database())
