"""Random legal steps a second in each learning environment, by CPU time, with resets included."""

import random
import time
from collections.abc import Iterator
from itertools import islice
from statistics import median
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from benchmarks.report import report
from sapper import envs

SEED, STEPS, RUNS, TARGET = 2026, 10_000, 5, 10_000


def pick(mask: NDArray[np.int8], rng: random.Random) -> int:
    legal = mask.nonzero()[0]
    return int(legal[rng.randrange(len(legal))])


def gymnasium_steps(size: str) -> Iterator[None]:
    env, rng = gymnasium.make("sapper/Minesweeper-v0", size=size), random.Random(SEED)
    _, info = env.reset(seed=SEED)
    while True:
        _, _, over, _, info = env.step(pick(info["action_mask"], rng))
        if over:
            _, info = env.reset()
        yield


def pettingzoo_steps(env: Any) -> Iterator[None]:
    rng = random.Random(SEED)
    env.reset(seed=SEED)
    while True:
        seen, _, over, _, _ = env.last()
        if over:
            env.reset()
        else:
            env.step(pick(seen["action_mask"], rng))
            yield


def measure(name: str, steps: Iterator[None]) -> None:
    rates = []
    for _ in range(RUNS):
        began = time.process_time()
        taken = sum(1 for _ in islice(steps, STEPS))
        rates.append(taken / (time.process_time() - began))
    rate = median(rates)
    report(name, f"{rate:,.0f} steps a second", f"{TARGET:,}", rate >= TARGET)


if __name__ == "__main__":
    for size in ("beginner", "intermediate", "expert"):
        measure(f"Minesweeper, {size}", gymnasium_steps(size))
    measure("Minefield", pettingzoo_steps(envs.minefield_env()))
    measure("Flags", pettingzoo_steps(envs.flags_env()))
