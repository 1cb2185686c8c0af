"""The Minesweeper player's win rates, speed and memory. It takes about 12 minutes of one core."""

import resource
import sys
import time

from benchmarks.report import report, report_score
from sapper.arena import Terms, measure

SEED = 2026
"""Never tune on this seed."""
TARGETS = (
    ("beginner", False, 0.917),
    ("intermediate", False, 0.783),
    ("expert", False, 0.411),
    ("expert", True, 0.543),
)


def main(games: int) -> None:
    measure("minesweeper", Terms(), 20, jobs=1)  # Loads the kernels.
    for size, opening, target in TARGETS:
        began = time.process_time()
        score = measure("minesweeper", Terms(size=size, opening=opening), games, seed=SEED, jobs=1)
        speed = games / (time.process_time() - began)
        name = f"{size}, from an opening" if opening else size
        report_score(name, score, target)
        if size == "expert":
            report(f"{name}, games a second on a core", f"{speed:.0f}", "150", speed >= 150)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    report("Peak memory of the process", f"{megabytes:.0f} MB", "400 MB", megabytes <= 400)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200_000)
