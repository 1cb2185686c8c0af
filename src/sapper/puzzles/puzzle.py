"""What the two kinds of puzzle have in common."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal, Protocol

from sapper.core.grid import Rows, Square

KindName = Literal["mines", "lights"]
Difficulty = Literal["easy", "medium", "hard"]

MIN_SIDE, MAX_SIDE = 5, 20
BLANK = "."


class PuzzleError(ValueError):
    """No such puzzle can be made or loaded. The message is shown to the player."""


@dataclass(frozen=True, slots=True)
class Clues:
    """All that is printed."""

    kind: KindName
    rows: Rows
    total: int | None = None
    """The number of mines. Lights gives none."""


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
class Standing:
    """How the marks agree with the clues. It takes no knowledge of the solution."""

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

    def judge(self, clues: Clues, marks: Marks) -> Standing:
        """Runs after every move, in the server, so it is quick and loads nothing compiled."""

    def solve(self, clues: Clues) -> frozenset[Square]:
        """The one solution, or PuzzleError if there is none or several."""

    def next_step(self, clues: Clues, marks: Marks) -> Step | None:
        """The simplest step from marks that are all correct. None if only a search finds one."""
