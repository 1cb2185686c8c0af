"""What the school says about a player's own games."""

from dataclasses import dataclass

from sapper.core.grid import Square
from sapper.minesweeper.messages import HintStep as HintStep
from sapper.minesweeper.messages import PatternTotal
from sapper.minesweeper.school.messages import Position, Verdict
from sapper.solver.patterns import Pattern


@dataclass(frozen=True, slots=True)
class Weaknesses:
    games: int
    """How many of the recent games had a pattern in them."""
    unstudied: int
    """Recent games that are still to be studied. Ask again until there are none."""
    patterns: list[PatternTotal]
    """The weakest first."""
    due: int
    """Missed positions that can be tried now."""


@dataclass(frozen=True, slots=True)
class MissedExercise:
    id: str
    position: Position
    pattern: Pattern
    focus: Square
    """A square near the answer."""


@dataclass(frozen=True, slots=True)
class MistakeQueue:
    next: MissedExercise | None
    due: int
    """Positions that can be tried now, counting `next`."""
    returns_in_ms: int | None
    """How long until a position that was put off comes back. Null if none was."""


@dataclass(frozen=True, slots=True)
class MistakeVerdict:
    verdict: Verdict
    returns: bool
    """False once the position is solved cleanly, and so gone."""
