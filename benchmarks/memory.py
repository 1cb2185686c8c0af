"""Whether the server's memory levels off: python -m benchmarks.memory [GAMES] [DATABASE]"""

import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks.report import report
from tests.support.client import Client
from tests.support.server import Server

GAMES = 12_000
READINGS = 12
GAMES_A_GUEST = 100
MOST_BYTES_A_GAME = 1000


def play(client: Client) -> None:
    """Opens squares row by row until the game is over, which takes a few clicks."""
    with client.join(client.create("minesweeper")) as line:
        for square in ([row, col] for row in range(8) for col in range(8)):
            events = line.play({"kind": "open", "square": square}).get("events")
            if events is None or any(it.get("status") in ("won", "lost") for it in events):
                return


def main(games: int, database: Path | str) -> None:
    server = Server(database)
    try:
        process, client, sizes = psutil.Process(server.process.pid), Client(server), []
        for played in range(1, games + 1):
            if played % GAMES_A_GUEST == 0:
                client.http.cookies.clear()
            play(client)
            sizes.append(process.memory_info().rss)
            if played % (games // READINGS) == 0:
                report(f"After {played:,} games", f"{sizes[-1] / 1e6:.1f} MB")
    finally:
        server.kill()
    # Peaks are compared, because memory falls back after each full garbage collection.
    half = games // 2
    growth = (max(sizes[half:]) - max(sizes[:half])) / half
    figure, target = f"{growth:.0f} bytes a game", f"{MOST_BYTES_A_GAME} bytes"
    report("Growth in the second half", figure, target, growth < MOST_BYTES_A_GAME)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        place = sys.argv[2] if len(sys.argv) > 2 else Path(folder, "sapper.db")
        main(int(sys.argv[1]) if len(sys.argv) > 1 else GAMES, place)
