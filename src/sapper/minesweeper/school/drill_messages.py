"""What the drill page and the run's page receive."""

from dataclasses import dataclass
from typing import Literal

from sapper.core.grid import Square
from sapper.minesweeper.school.messages import Position, Verdict
from sapper.solver.patterns import Pattern


@dataclass(frozen=True, slots=True)
class Question:
    position: Position
    task: str
    tool: Literal["dig", "flag"]
    """The kind of click that the task asks for."""


@dataclass(frozen=True, slots=True)
class NewDrill:
    seed: int
    """It names the drill in later requests."""
    question: Question


@dataclass(frozen=True, slots=True)
class Solution:
    words: str
    numbers: list[Square]
    safe: list[Square]
    mines: list[Square]


@dataclass(frozen=True, slots=True)
class Miss:
    pattern: Pattern
    title: str
    times: int


@dataclass(frozen=True, slots=True)
class RunStatus:
    id: str
    number: int
    """Of the drill to answer next, from 0."""
    left_ms: int
    """0 once the run is over."""
    score: int
    best_before: int
    missed: list[Miss]


@dataclass(frozen=True, slots=True)
class RunView:
    best: int
    run: RunStatus | None
    """The player's latest run, if any."""
    drill: Question | None
    """Null unless the clock is running."""


@dataclass(frozen=True, slots=True)
class RunVerdict:
    verdict: Verdict
    run: RunStatus
