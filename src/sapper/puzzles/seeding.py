"""Random numbers for the generators. A seed gives the same ones in every version of Python."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from sapper.core.grid import Grid
from sapper.puzzles.puzzle import Difficulty, KindName

Item = TypeVar("Item")


def seeded(kind: KindName, grid: Grid, difficulty: Difficulty, seed: str) -> Random:
    words = f"{kind} {grid.width}x{grid.height} {difficulty} {seed}"
    return Random(words.encode(errors="surrogatepass"))


def shuffled(items: Iterable[Item], rng: Random) -> list[Item]:
    # Of Random's methods, only `random` is promised to stay the same in every Python.
    return sorted(items, key=lambda _: rng.random())
