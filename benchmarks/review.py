"""How long the review of a won expert game takes, from the request to the answer."""

import tempfile
import time
from pathlib import Path

from benchmarks.report import percentile, report
from sapper.core.grid import Grid, paint, tally
from sapper.minesweeper import choose_moves
from tests.support.client import Client
from tests.support.server import Server

GAMES = 20
MINES = 99
HUMAN_SECONDS = 25
"""Less than anyone needs for an expert game. The server warms up meanwhile."""


def win(client: Client) -> str:
    """Opens one square at a time and takes back each fatal guess, so that every game is whole."""
    room = client.create("minesweeper", size="expert")
    rows = Grid(30, 16).filled("H")
    with client.join(room) as line:
        while tally(rows, "H*") > MINES:
            row, col = choose_moves(rows, MINES)[0]
            patch = line.play({"kind": "open", "square": [row, col]})["events"][-1]
            if patch["status"] == "dead":
                line.play({"kind": "undo"})
                rows = paint(rows, [(row, col, "*")])
            else:
                rows = paint(rows, patch["runs"])
    return room


def seconds(client: Client, address: str) -> float:
    start = time.perf_counter()
    client.http.get(address).raise_for_status()
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(database := Path(folder, "sapper.db"), warm_up=True)
        try:
            client = Client(server)
            rooms = [win(client) for _ in range(GAMES)]
            time.sleep(HUMAN_SECONDS)
            for part in ("review", "replay"):
                times = [seconds(client, f"/api/games/{room}/{part}") for room in rooms]
                figure = f"median {percentile(times, 50):.3f} s, worst {max(times):.3f} s"
                report(f"The {part} of an expert game", figure, "1 s", max(times) <= 1)
            server.kill()
            server = Server(database)
            cold = seconds(Client(server), f"/api/games/{rooms[0]}/review")
            report("A review as soon as the server is up", f"{cold:.3f} s", "1 s", cold <= 1)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
