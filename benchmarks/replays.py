"""How long an expert replay takes to load: python -m benchmarks.replays [FOLDER]"""

import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.report import report
from sapper.minesweeper.formats.replay import facts, read_file

FOLDER = Path(__file__).parents[2] / "shared" / "replays" / "files"
EXPERT = (30, 16, 99)
RUNS = 5


def load_ms(file: Path) -> float:
    """From the file to the game's events, path and figures."""
    began = time.perf_counter()
    facts(read_file(file.read_bytes()))
    return (time.perf_counter() - began) * 1000


def is_expert(file: Path) -> bool:
    found = facts(read_file(file.read_bytes()))
    return (found["width"], found["height"], found["mines"]) == EXPERT


def main(folder: Path) -> None:
    experts = filter(is_expert, sorted(folder.glob("*")))
    times = [median(load_ms(file) for _ in range(RUNS)) for file in experts]
    if not times:
        sys.exit(f"There are no expert replays in {folder}: name a folder of them.")
    figure = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)} files"
    report("Loading an expert replay", figure, "100 ms", max(times) < 100)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else FOLDER)
