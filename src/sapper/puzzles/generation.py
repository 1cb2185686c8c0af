"""What the setters of both kinds share: the limits of a size, and chance that a seed repeats."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from sapper.core.grid import Grid
from sapper.puzzles.puzzle import MAX_SIDE, MIN_SIDE, Difficulty, KindName, PuzzleError

Item = TypeVar("Item")


def checked_grid(width: int, height: int) -> Grid:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise PuzzleError(
            f"A puzzle has {MIN_SIDE} to {MAX_SIDE} squares a side, not {width}×{height}."
        )
    return Grid(width, height)


def seeded(kind: KindName, grid: Grid, difficulty: Difficulty, seed: str) -> Random:
    words = f"{kind} {grid.width}x{grid.height} {difficulty} {seed}"
    return Random(words.encode(errors="surrogatepass"))


def shuffled(items: Iterable[Item], chance: Random) -> list[Item]:
    # Of Random's methods, only `random` is promised to stay the same in every Python.
    return sorted(items, key=lambda _: chance.random())
