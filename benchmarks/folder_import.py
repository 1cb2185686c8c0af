"""How long a folder of expert replays takes to import, and how another player's clicks fare.

python -m benchmarks.folder_import [FILES]
"""

import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.replays import FOLDER, is_expert
from benchmarks.report import percentile, report
from sapper.server.gate.limits import BATCH_FILES
from tests.support.client import Client
from tests.support.server import Server

FILES, MOST_SECONDS, MOST_CLICK_MS = 2000, 60, 50
LANES = 2
"""As many requests at once as the page makes."""


def send(client: Client, files: Sequence[bytes]) -> list[str]:
    """How each game was kept."""
    sizes = {"size": [len(file) for file in files]}
    answer = client.http.post(
        "/api/replays/batch", params=sizes, content=b"".join(files), timeout=600
    )
    return [game["kept"] for file in answer.raise_for_status().json() for game in file["games"]]


def click_times(client: Client, done: Callable[[list[float]], bool]) -> list[float]:
    waits = list[float]()
    with client.join(client.create("minesweeper")) as line:
        while not done(waits):
            sent = time.perf_counter()
            move = {"kind": "mark", "square": [0, 0], "mark": "FH"[len(waits) % 2]}
            assert line.play(move)["type"] == "update"
            waits.append((time.perf_counter() - sent) * 1000)
            time.sleep(0.02)
    return waits


def measure(server: Server, count: int) -> None:
    # Bytes after its end make each copy a new file. Clone's files are left out, because the
    # oldest of them are read from the end.
    experts = [it.read_bytes() for it in FOLDER.glob("*") if it.suffix != ".mvf" and is_expert(it)]
    if not experts:
        sys.exit(f"There are no expert replays in {FOLDER}.")
    files = [data + b" " * number for number, data in enumerate(islice(cycle(experts), count), 1)]
    owner, other = Client(server), Client(server)
    send(owner, experts)
    for player in owner.http.get("/api/replays/names").json():
        owner.http.post("/api/replays/claim", json={"name": player["name"]}).raise_for_status()

    quiet = click_times(other, lambda waits: len(waits) == 100)
    began = time.perf_counter()
    with ThreadPoolExecutor(LANES) as lanes:
        starts = range(0, count, BATCH_FILES)
        sent = [lanes.submit(send, owner, files[at : at + BATCH_FILES]) for at in starts]
        busy = click_times(other, lambda _: all(batch.done() for batch in sent))
    seconds, most = time.perf_counter() - began, MOST_SECONDS * count / FILES
    kept = [it for batch in sent for it in batch.result()]
    assert len(kept) == count
    figure = f"{seconds:.1f} s, with {kept.count('claimed')} claimed"
    report(f"Importing {count} expert replays", figure, f"{most:.0f} s", seconds < most)
    report("  another player's click, before", _spread(quiet))
    met = percentile(busy, 99) <= MOST_CLICK_MS
    report("  and meanwhile", _spread(busy), f"p99 {MOST_CLICK_MS} ms", met)


def _spread(waits: list[float]) -> str:
    return f"median {median(waits):.1f} ms, p99 {percentile(waits, 99):.1f} ms"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        running = Server(Path(folder, "sapper.db"))
        try:
            measure(running, int(sys.argv[1]) if len(sys.argv) > 1 else FILES)
        finally:
            running.kill()
