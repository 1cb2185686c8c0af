"""The processor time that graded boards take: python -m benchmarks.grades [BOARDS]"""

import sys
import time
from itertools import product

from benchmarks.report import percentile, report
from sapper import minesweeper
from sapper.minesweeper.sizes import LEVELS, Size
from sapper.solver.grades import GRADES, Grade

EXPERT = Size(30, 16, 99)


def milliseconds(size: Size, grade: Grade, seed: int) -> float:
    began = time.process_time()
    minesweeper.generate(size.width, size.height, size.mines, no_guess=True, grade=grade, seed=seed)
    return 1000 * (time.process_time() - began)


def main(boards: int) -> None:
    milliseconds(EXPERT, "easy", 0)  # The first call imports the generator.
    for size, grade in product((level.size for level in LEVELS if level.main), GRADES):
        times = [milliseconds(size, grade, seed) for seed in range(boards)]
        median, slow = percentile(times, 50), percentile(times, 95)
        met = slow < 200 if (size, grade) == (EXPERT, "hard") else None
        report(f"{grade} {size}", f"median {median:.1f} ms, p95 {slow:.1f} ms", "200 ms", met)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
