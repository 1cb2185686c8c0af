"""What the two kinds of puzzle have in common."""

import re
from collections.abc import Set
from dataclasses import dataclass
from typing import Literal, Protocol

from sapper.core.drawing import Cell, draw_html, draw_text
from sapper.core.grid import Grid, Rows, Square
from sapper.core.i18n import msgid, tr, trp

KindName = Literal["mines", "lights"]
Difficulty = Literal["easy", "medium", "hard"]

MIN_SIDE, MAX_SIDE = 5, 20
BLANK = "."
TITLES: dict[KindName, str] = {"mines": msgid("Mines"), "lights": msgid("Lights")}
RULES: dict[KindName, tuple[str, str]] = {
    "mines": (
        msgid("Find every mine. Their total is given, and a square with a number holds none."),
        msgid("A number counts the mines in the squares around it, diagonal ones included."),
    ),
    "lights": (
        msgid("Light every open square. A lamp lights its row and column as far as a wall."),
        msgid("No lamp may light another. A number counts the lamps that share a side with it."),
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


def difficulty_label(difficulty: str | None) -> str:
    """In lower case, to follow a size. A loaded puzzle has no difficulty."""
    labels = {
        "easy": trp("a puzzle's difficulty", "easy"),
        "medium": trp("a puzzle's difficulty", "medium"),
        "hard": trp("a puzzle's difficulty", "hard"),
    }
    return labels.get(difficulty or "") or trp("a puzzle from a game ID", "loaded")


def checked_grid(width: int, height: int) -> Grid:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise PuzzleError(
            tr(
                "A puzzle has {min_side} to {max_side} squares a side, not {width}×{height}.",
                min_side=MIN_SIDE,
                max_side=MAX_SIDE,
                width=width,
                height=height,
            )
        )
    return Grid(width, height)


def parse_size(text: str) -> Grid:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise PuzzleError(
            tr("A size is WIDTHxHEIGHT, such as 10x10, not {text}.", text=repr(text[:40]))
        )
    return checked_grid(int(match[1]), int(match[2]))
