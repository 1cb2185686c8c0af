"""What the two kinds of puzzle have in common."""

import re
from collections.abc import Set
from dataclasses import dataclass
from typing import Literal, Protocol

from sapper.core.drawing import Cell, draw_html, draw_text
from sapper.core.grid import Grid, Rows, Square

KindName = Literal["mines", "lights"]
Difficulty = Literal["easy", "medium", "hard"]

MIN_SIDE, MAX_SIDE = 5, 20
BLANK = "."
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


class PuzzleError(ValueError):
    """No such puzzle can be made or loaded. The message is shown to the player."""


@dataclass(frozen=True, slots=True)
class Clues:
    """What a player is given."""

    kind: KindName
    rows: Rows
    total: int | None = None
    """The number of mines. Lights gives none."""

    def __str__(self) -> str:
        return draw_text(self.rows, self._caption())

    def _repr_html_(self) -> str:
        if self.kind == "mines":
            return draw_html(self.rows, self._caption())
        # In Lights, a number is a wall too.
        cells = [
            [mark if mark == BLANK else Cell(mark, "#fff", "#222") for mark in line]
            for line in self.rows
        ]
        return draw_html(cells, self._caption())

    def _caption(self) -> str:
        return self.kind.capitalize() + ("" if self.total is None else f", {self.total} in all")


@dataclass(frozen=True, slots=True)
class Puzzle:
    clues: Clues
    solution: frozenset[Square]


@dataclass(frozen=True, slots=True)
class Marks:
    """What a player has written on the blank squares."""

    placed: Set[Square] = frozenset()
    """Mines or lamps."""
    ruled_out: Set[Square] = frozenset()


@dataclass(frozen=True, slots=True)
class Progress:
    """How the marks agree with the clues. It is worked out without the solution."""

    broken: frozenset[Square]
    """Clues that these marks can no longer meet, and lamps that light each other."""
    met: frozenset[Square]
    lit: frozenset[Square]
    solved: bool


@dataclass(frozen=True, slots=True)
class Step:
    """One piece of reasoning."""

    follows: Marks
    because: frozenset[Square]
    reason: str


class Kind(Protocol):
    """What the module of each kind offers."""

    def generate(self, width: int, height: int, difficulty: Difficulty, seed: str) -> Puzzle:
        """A puzzle with one solution, which needs that difficulty's steps and no harder ones."""

    def solve(self, clues: Clues) -> frozenset[Square]:
        """The one solution, or PuzzleError if there is none or several."""

    def next_step(self, clues: Clues, marks: Marks) -> Step | None:
        """The simplest step from marks that are all correct. None if only a search finds one."""


def checked_grid(width: int, height: int) -> Grid:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise PuzzleError(
            f"A puzzle has {MIN_SIDE} to {MAX_SIDE} squares a side, not {width}×{height}."
        )
    return Grid(width, height)


def parse_size(text: str) -> Grid:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise PuzzleError(f"A size is WIDTHxHEIGHT, such as 10x10, not {text[:40]!r}.")
    return checked_grid(int(match[1]), int(match[2]))
