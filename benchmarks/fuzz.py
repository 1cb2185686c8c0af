"""Generated requests and messages, on a server of its own.

python -m benchmarks.fuzz [--postgresql] [--examples N] [--seed N]
"""

import argparse
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import report
from sapper.catalog import GAMES
from tests.support import fuzz
from tests.support.postgres import Postgres


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--examples", type=int, default=200, help="for each route")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        database: Path | str = folder / "sapper.db"
        if given.postgresql:
            database = stack.enter_context(Postgres(fsync=False)).new_database()
        server = fuzz.logged_server(database, log := folder / "server.log")
        stack.callback(server.kill)
        stack.callback(lambda: print(*fuzz.faults_in(log), sep="\n", end="", file=sys.stderr))

        routes = fuzz.fuzz_routes(server, given.examples, given.seed)
        statuses = sum(routes.values(), Counter[int]())
        figure = f"{statuses.total()} to {len(routes)} routes, {dict(sorted(statuses.items()))}"
        report("requests", figure)
        unreached = [route for route, seen in routes.items() if min(seen) >= 400]
        report("routes that never said yes", ", ".join(unreached) or "none")
        for game in GAMES:
            answers = fuzz.fuzz_socket(server, game, max(2, given.examples // 3), given.seed)
            report(f"answers on a socket, {game}", str(dict(answers)))
        faults = len(fuzz.faults_in(log)) + sum(status >= 500 for status in statuses.elements())
        report("5xx answers, and tracebacks in the log", str(faults), "0", faults == 0)
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
