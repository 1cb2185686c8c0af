"""Exact chances through the public function, beside ms-toollib's, and the cost of a refusal."""

import json
import resource
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import ms_toollib

from benchmarks.report import percentile, report
from sapper.core.grid import Rows, paint, to_runs
from sapper.minesweeper import choose_moves, generate, probabilities
from sapper.solver.errors import TooHardError

GAMES = 200
SHARED = Path(__file__).parents[2] / "shared" / "positions.jsonl"


def best_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times) * 1000


def side_by_side(rows: Rows, mines: int) -> tuple[float, float]:
    board = [[int(mark) if mark.isdigit() else 10 for mark in line] for line in rows]
    peer = partial(ms_toollib.cal_probability_onboard, board, mines)
    return best_ms(partial(probabilities, rows, mines)), best_ms(peer)


def expert_positions() -> list[Rows]:
    """Every position that the player meets in some games."""
    positions = []
    for seed in range(GAMES):
        layout = generate(30, 16, 99, (0, 0), seed=seed)
        rows, moves = layout.grid.filled("H"), [(0, 0)]
        while moves and layout.mines.isdisjoint(moves):
            rows = paint(rows, to_runs(layout.uncover(rows, moves, "H")))
            if moves := choose_moves(rows, 99):
                positions.append(rows)
    return positions


def mesh(side: int, seed: int) -> tuple[Rows, int]:
    """A number on every other square of every other row, which links the whole board."""
    layout = generate(side, side, side * side // 3, seed=seed)
    shown = {(row, col): layout.rows[row][col] for row, col in layout.grid if row % 2 and col % 2}
    numbers = {square: mark for square, mark in shown.items() if mark != "*"}
    return paint(layout.grid.filled("H"), to_runs(numbers)), len(layout.mines)


def main() -> None:
    times = [side_by_side(rows, 99) for rows in expert_positions()]
    ours, theirs = [pair[0] for pair in times], [pair[1] for pair in times]
    ratio = median(ours) / median(theirs)
    figure = (
        f"median {median(ours):.3f} ms, p99 {percentile(ours, 99):.3f} ms; "
        f"ms-toollib {median(theirs):.3f} ms; ratio {ratio:.3f}"
    )
    report(f"{len(times)} expert positions", figure, "0.15", ratio <= 0.15)

    for case in map(json.loads, SHARED.read_text().splitlines() if SHARED.exists() else []):
        if case["name"].startswith(("long-frontier", "overflow")):
            mine, peer = side_by_side(case["rows"], case["mines"])
            report(case["name"], f"{mine:.2f} ms, ms-toollib {peer:.0f} ms", "50 ms", mine <= 50)

    slowest, refused = 0.0, 0
    for side in (*range(14, 40, 2), 60, 100):
        rows, mines = mesh(side, seed=side)
        began = time.perf_counter()
        try:
            probabilities(rows, mines)
        except TooHardError:
            refused += 1
        slowest = max(slowest, time.perf_counter() - began)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    figure = f"{refused} of 15 refused, slowest {slowest:.2f} s, peak {megabytes:.0f} MB"
    report(
        "Meshes around the work budget", figure, "2 s, 500 MB", slowest <= 2 and megabytes <= 500
    )


if __name__ == "__main__":
    main()
