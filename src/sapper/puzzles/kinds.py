"""The generator, solver and hints of each kind. The rules must not import this module."""

from sapper.core.grid import Grid
from sapper.puzzles import lights, mines
from sapper.puzzles.puzzle import Difficulty, Kind, KindName, Puzzle

KINDS: dict[KindName, Kind] = {"mines": mines, "lights": lights}


def make(kind: KindName, grid: Grid, difficulty: Difficulty, seed: str) -> Puzzle:
    """The puzzle of a seed, which is also the first in that seed's booklet."""
    return KINDS[kind].generate(grid.width, grid.height, difficulty, seed)
