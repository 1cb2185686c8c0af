"""How fast the library answers for a player who has a tenth of a million games."""

import argparse
import sqlite3
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import httpx

from benchmarks.rankings import GAMES, fill
from benchmarks.report import percentile, report
from sapper.accounts import guests
from sapper.store.backup import restore
from sapper.store.location import locate
from sapper.store.tables import SORT_KEYS
from tests.support.postgres import Postgres
from tests.support.server import Server, connected

REQUESTS, LIMIT_MS = 20, 50
QUERIES = (
    "",
    "order=asc",
    "sort=time_ms&order=asc&result=won&level=professional",
    "sort=bbbv_per_second",
    "sort=stnb&after=5000.0",
    "sort=efficiency&order=asc&nf=1&mode=standard&imported=0",
    "imported=1",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=GAMES)
    parser.add_argument("--postgresql", action="store_true")
    arguments, token = parser.parse_args(), guests.new_token()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        fill(file := Path(folder, "sapper.db"), arguments.games, guests.hash_of(token))
        keys = ", ".join(f"{name} = abs(random() % 50000)" for name in SORT_KEYS)
        with closing(sqlite3.connect(file)) as connection, connection:
            connection.execute(f"UPDATE results SET {keys}, in_style = measures ->> 'nf'")
        place: Path | str = file
        if arguments.postgresql:
            place = stack.enter_context(Postgres(fsync=False)).new_database()
            restore(file, locate(place))
            with connected(place) as session:  # The planner needs statistics of the new rows.
                session.exec_driver_sql("ANALYZE")
        server = Server(place)
        stack.callback(server.kill)
        client = httpx.Client(base_url=server.url, cookies={"sapper": token}, trust_env=False)
        stack.enter_context(client)
        for query in QUERIES:
            times = [answer_ms(client, f"/games?{query}") for _ in range(REQUESTS)]
            figure = f"median {median(times):.1f} ms, p95 {percentile(times, 95):.1f} ms"
            report(f"/games?{query}", figure, f"{LIMIT_MS} ms", median(times) <= LIMIT_MS)


def answer_ms(client: httpx.Client, page: str) -> float:
    began = time.perf_counter()
    client.get(page).raise_for_status()
    return (time.perf_counter() - began) * 1000


if __name__ == "__main__":
    main()
