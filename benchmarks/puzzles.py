"""Hard paper puzzles, with Lights beside Tatham's: python -m benchmarks.puzzles [PUZZLES]"""

import shutil
import subprocess
import sys
import time
from statistics import mean

from benchmarks.report import percentile, report
from sapper.puzzles import lights, mines
from sapper.puzzles.puzzle import MAX_SIDE

TATHAM = shutil.which("sgt-lightup") or shutil.which("/usr/games/sgt-lightup")
TATHAM_HARD = "10x10b20s2d2"
"""His preset "10x10 hard": a fifth of the squares are walls, and it needs what-if reasoning."""

GENERATORS = {"Mines": mines.generate, "Lights": lights.generate}


def ours(kind: str, side: int, puzzles: int) -> list[float]:
    seconds = []
    for seed in range(puzzles):
        began = time.perf_counter()
        GENERATORS[kind](side, side, "hard", str(seed))
        seconds.append(time.perf_counter() - began)
    return seconds


def tatham(program: str, puzzles: int) -> float:
    """The mean seconds for a puzzle, without the start of the program."""

    def run(number: int, parameters: str) -> float:
        began = time.perf_counter()
        subprocess.check_output([program, "--generate", str(number), f"{parameters}#1"])
        return time.perf_counter() - began

    start_up = min(run(1, "3x3b20s0d0") for _ in range(3))
    return (run(puzzles, TATHAM_HARD) - start_up) / puzzles


def main(puzzles: int) -> None:
    means = {}
    for kind, generate in GENERATORS.items():
        generate(5, 5, "hard", "warm-up")
        seconds = ours(kind, 10, puzzles)
        means[kind], slow = mean(seconds), percentile(seconds, 95)
        figure = f"p95 {1000 * slow:.0f} ms, mean {1000 * means[kind]:.0f} ms of {puzzles}"
        report(f"hard 10x10 {kind}", figure, "p95 under 1 s", slow < 1)
        seconds = ours(kind, MAX_SIDE, max(puzzles // 5, 1))
        figure = f"slowest {max(seconds):.2f} s, mean {mean(seconds):.2f} s of {len(seconds)}"
        report(f"hard {MAX_SIDE}x{MAX_SIDE} {kind}", figure)
    if TATHAM:
        peer = tatham(TATHAM, puzzles)
        figure = f"mean {1000 * peer:.0f} ms; Lights takes {means['Lights'] / peer:.2f} of its time"
        report(f"sgt-lightup {TATHAM_HARD}", figure)
    else:
        print("Tatham's generator was left out: install sgt-puzzles.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
