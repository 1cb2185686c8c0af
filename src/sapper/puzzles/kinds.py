"""The kinds of puzzle, and the one way from a seed to a puzzle."""

import re

from sapper.core.grid import Grid
from sapper.puzzles import lights, mines
from sapper.puzzles.generation import checked_grid
from sapper.puzzles.puzzle import Difficulty, Kind, KindName, Puzzle, PuzzleError

KINDS: dict[KindName, Kind] = {"mines": mines, "lights": lights}
TITLES: dict[KindName, str] = {"mines": "Mines", "lights": "Lights"}
RULES: dict[KindName, tuple[str, str]] = {
    "mines": (
        "Find every mine. Their total is given, and a square with a number holds none.",
        "A number counts the mines in the squares around it, diagonal ones included.",
    ),
    "lights": (
        "Light every open square. A lamp lights its row and column as far as a wall.",
        "No lamp may light another. A number counts the lamps that share a side with it.",
    ),
}


def parse_size(text: str) -> Grid:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise PuzzleError(f"A size is WIDTHxHEIGHT, such as 10x10, not {text[:40]!r}.")
    return checked_grid(int(match[1]), int(match[2]))


def make(kind: KindName, grid: Grid, difficulty: Difficulty, seed: str) -> Puzzle:
    """The puzzle of a seed, which is also the first in that seed's booklet."""
    return KINDS[kind].generate(grid.width, grid.height, difficulty, seed)
