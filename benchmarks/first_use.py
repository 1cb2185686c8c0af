"""Each first use of a kernel in a new process, with an empty cache and with a full one."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.report import report

ALLOWED_SECONDS = 2
SETUP = """
from random import Random
from sapper import flags, minefield, minesweeper
from sapper.minesweeper import advice
from sapper.minefield import review
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.view import Observation
size, rows = Size(30, 16, 99), ("1" + "H" * 29, *["H" * 30] * 15)
seen = Observation(size, rows)
lost = Observation(size, ("1X" + "H" * 28, *rows[1:]), hit=((0, 1),), before_blast=rows)
field = ["H" * 16] * 16
faces = tuple(tuple(Random(row).sample(range(1, 7), 6)) for row in range(6))
position = minefield.Position(faces, dice=(1, 3, 5))
"""
CALLS = {
    "Minesweeper hint": "advice.hint(seen)",
    "Chances": "advice.chances(seen)",
    "Verdict": "advice.verdict(lost)",
    "No-guess expert board": "minesweeper.generate(30, 16, 99, no_guess=True, seed=1)",
    "Flags, normal": "flags.choose_move(field, level='normal')",
    "Flags, expert": "flags.choose_move(field)",
    "Flags, expert, weighing its bomb": "flags.choose_move(['BB' + 'H' * 14] + field[1:])",
    "Minefield, expert": "minefield.choose_move(position, 'expert')",
    "Minefield hint": "review.rate_choices(position)",
}
POSITION = "\n".join(["30x16x99", "1" + "H" * 29, *["H" * 30] * 15]).encode()


def seconds(arguments: list[str], cache: str | None) -> tuple[float, float]:
    """On the wall clock, and of the processor. The second is 0 on Windows."""
    environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    began, before = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, *arguments]
    subprocess.run(command, input=POSITION, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began, sum(os.times()[2:4]) - before


def main() -> None:
    seconds(["-c", "from sapper.catalog import load_kernels; load_kernels()"], None)
    uses = {name: ["-c", SETUP + call] for name, call in CALLS.items()}
    uses["sapper solve"] = ["-m", "sapper", "solve", "-"]
    for name, arguments in uses.items():
        with tempfile.TemporaryDirectory() as folder:
            (empty, empty_cpu), (full, full_cpu) = (seconds(arguments, it) for it in (folder, None))
            assert not any(Path(folder).rglob("*.nbc")), f"{name} waited for the compiler."
        figure = (
            f"empty {empty:.1f} s, full {full:.1f} s (processor {empty_cpu:.1f}, {full_cpu:.1f})"
        )
        report(name, figure, f"{ALLOWED_SECONDS} s more", empty - full <= ALLOWED_SECONDS)


if __name__ == "__main__":
    main()
