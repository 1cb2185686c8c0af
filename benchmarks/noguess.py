"""No-guess boards beside Tatham's and ms-toollib's: python -m benchmarks.noguess [BOARDS]"""

import gc
import hashlib
import multiprocessing
import random
import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import count
from statistics import mean

from benchmarks.report import report
from sapper import minesweeper
from sapper.core.grid import Square
from sapper.minesweeper.sizes import LEVELS, Size
from sapper.solver.bbbv import bbbv, opening_size
from sapper.solver.layout import Layout

TATHAM = shutil.which("sgt-mines") or shutil.which("/usr/games/sgt-mines")


@dataclass(frozen=True)
class Batch:
    seconds: float
    boards: list[tuple[Layout, Square]]

    @property
    def mean_ms(self) -> float:
        return 1000 * self.seconds / len(self.boards)

    def __str__(self) -> str:
        clicks = mean(bbbv(layout) for layout, _ in self.boards)
        opening = mean(opening_size(*board) for board in self.boards)
        return f"{self.mean_ms:.3f} ms, 3BV {clicks:.1f}, first opening {opening:.1f}"


def ours(size: Size, firsts: list[Square]) -> Batch:
    began = time.perf_counter()
    layouts = [
        minesweeper.generate(size.width, size.height, size.mines, first, no_guess=True, seed=seed)
        for seed, first in enumerate(firsts)
    ]
    return Batch(time.perf_counter() - began, list(zip(layouts, firsts, strict=True)))


def toollib(size: Size, firsts: list[Square]) -> Batch:
    """Runs in a child process, because a fault in this peer aborts its process."""
    from ms_toollib import laymine_solvable_adjust as lay

    lay(9, 9, 10, 4, 4)
    began = time.perf_counter()
    answers = [lay(size.height, size.width, size.mines, *first) for first in firsts]
    seconds = time.perf_counter() - began
    boards = []
    for (rows, solvable), first in zip(answers, firsts, strict=True):
        if solvable:
            mines = frozenset((row, col) for row, col in size.grid if rows[row][col] == -1)
            boards.append((Layout(size.width, size.height, mines), first))
    return Batch(seconds, boards)


def tatham(program: str, size: Size, boards: int) -> Batch:
    def run(number: int) -> tuple[float, str]:
        command = [program, "--generate", str(number), f"{size.width}x{size.height}n{size.mines}"]
        began = time.perf_counter()
        output = subprocess.check_output(command, text=True)
        return time.perf_counter() - began, output

    start_up = min(run(1)[0] for _ in range(3))
    seconds, output = run(boards + 1)
    return Batch(seconds - start_up, [_read_tatham(size, line) for line in output.split()[1:]])


def _read_tatham(size: Size, line: str) -> tuple[Layout, Square]:
    """Reads `WxH:COL,ROW,mHEX`: a bitmap whose halves are each masked by hashes of the other."""
    col, row, digits = line.partition(":")[2].split(",")
    data = bytes.fromhex(digits[1:] + "0" * (len(digits[1:]) % 2))
    squares = size.width * size.height
    head, tail = data[: len(data) // 2], data[len(data) // 2 :]
    tail = _unmask(tail, head)
    tail = tail[:-1] + bytes([tail[-1] & 0xFF << -squares % 8])
    bits = "".join(f"{byte:08b}" for byte in _unmask(head, tail) + tail)
    mines = frozenset(square for square, bit in zip(size.grid, bits, strict=False) if bit == "1")
    assert len(mines) == size.mines
    return Layout(size.width, size.height, mines), (int(row), int(col))


def _unmask(data: bytes, key: bytes) -> bytes:
    stream = (byte for n in count() for byte in hashlib.sha1(key + b"%d" % n).digest())
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=False))


def main(boards: int) -> None:
    minesweeper.generate(9, 9, 10, no_guess=True)
    gc.freeze()  # One sweep of the compiler's objects would outlast a whole batch of small boards.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        for size in (level.size for level in LEVELS[:6]):
            # Tatham's program picks its first clicks at random, so the others get such clicks too.
            firsts = random.Random(1).choices(list(size.grid), k=boards)
            peers = {"ms-toollib": child.submit(toollib, size, firsts).result()}
            if TATHAM:
                peers["Tatham"] = tatham(TATHAM, size, boards)
            own = ours(size, firsts)
            ratio = own.mean_ms / min(peer.mean_ms for peer in peers.values())
            figure = f"{own}; {ratio:.2f} of the faster peer's time"
            report(f"no-guess {size}", figure, "0.5", ratio <= 0.5)
            for name, peer in peers.items():
                report(f"  {name}", str(peer))
    if not TATHAM:
        print("Tatham's generator was left out: install sgt-puzzles.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
