"""The Flags player: its strength, its ladder and its speed. It takes about half a core-hour."""

import random
import time
from itertools import pairwise
from statistics import median

from benchmarks.report import percentile, report, report_score
from sapper.arena import Terms, measure
from sapper.flags import Game, Move, choose_move
from sapper.flags.bot.player import LEVELS, warm_up

SEED = 2026
"""Never tune on this seed."""
GAMES, TIMED_GAMES = 2000, 50


def strength() -> None:
    targets = [("expert", "careful", 0.8), ("expert", "greedy", 0.9), ("careful", "greedy", None)]
    # `hard` is `careful`, so the first match is the ladder's top rung.
    targets += [(upper, lower, 0.6) for lower, upper in pairwise(LEVELS[:-1])]
    for one, other, target in targets:
        score = measure("flags", Terms((one, other)), GAMES, seed=SEED, jobs=1)
        report_score(f"{one} against {other}", score, target)


def speed() -> None:
    times, chance = [], random.Random(SEED)

    def timed(rows: list[str], mines: int, my_bomb: bool, their_bomb: bool) -> Move:
        began = time.perf_counter()
        move = choose_move(rows, mines, my_bomb, their_bomb, "expert")
        times.append((time.perf_counter() - began) * 1000)
        return move

    warm_up()
    for _ in range(TIMED_GAMES):
        Game(seed=int.from_bytes(chance.randbytes(32))).play_out(timed, timed)
    slow = percentile(times, 99)
    figure = f"median {median(times):.1f} ms, p99 {slow:.0f} ms of {len(times)}"
    report("An expert move", figure, "300 ms", slow < 300)


if __name__ == "__main__":
    speed()
    strength()
