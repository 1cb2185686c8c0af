"""The rules of the three-minute run. A run is a value, and its drills follow from its seed."""

import random
from dataclasses import dataclass, replace

from sapper.core.game import IllegalMoveError
from sapper.minesweeper.school.exercise import Exercise, judge
from sapper.minesweeper.school.messages import Click, Verdict
from sapper.solver.patterns import PATTERNS, Pattern

LENGTH_MS = 180_000
PENALTY_MS = 10_000
POINTS_PER_PATTERN = 2
"""After so many points the next pattern joins the mix."""
MIXED = 3
"""Each drill is of one of the last so many patterns that have joined."""


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    seed: int
    """A secret, since the drill page gives away the answer for any seed."""
    ends_ms: int
    best_before: int
    score: int = 0
    missed: tuple[Pattern, ...] = ()
    clicks: tuple[Click, ...] = ()
    """The right clicks on the present drill."""

    @property
    def number(self) -> int:
        """Of the present drill, from 0."""
        return self.score + len(self.missed)

    @property
    def drill(self) -> tuple[Pattern, int]:
        """The pattern and the seed of the present drill."""
        rng = random.Random(f"{self.seed} {self.number}")
        joined = PATTERNS[: self.score // POINTS_PER_PATTERN + 2]
        return rng.choice(joined[-MIXED:]), rng.getrandbits(64)

    def left_ms(self, now_ms: int) -> int:
        return max(self.ends_ms - now_ms, 0)


def require_drill(run: Run | None, run_id: str, number: int, now_ms: int) -> Run:
    """Refuses a click that was meant for another run or drill, or that came too late."""
    if run is None or run.id != run_id or not run.left_ms(now_ms):
        raise IllegalMoveError("That run is over.", "run_over")
    if run.number != number:
        raise IllegalMoveError("That drill has already been answered.", "drill_over")
    return run


def play(run: Run, exercise: Exercise, click: Click) -> tuple[Run, Verdict]:
    """A solved drill scores a point. A wrong click ends the drill, and costs time."""
    if click in run.clicks:  # It was sent again, perhaps because its answer was lost.
        return run, judge(exercise, run.clicks)
    clicks = (*run.clicks, click)
    verdict = judge(exercise, clicks)
    match verdict.outcome:
        case "right":
            run = replace(run, clicks=clicks)
        case "done":
            run = replace(run, clicks=(), score=run.score + 1)
        case "wrong":
            missed = (*run.missed, run.drill[0])
            run = replace(run, clicks=(), missed=missed, ends_ms=run.ends_ms - PENALTY_MS)
    return run, verdict
