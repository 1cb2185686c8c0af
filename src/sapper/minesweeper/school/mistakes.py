"""Turns the positions that a player missed into exercises, and says when each comes back."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from sapper.core.grid import Rows, Square, find, paint, to_runs
from sapper.minesweeper.messages import PatternTotal
from sapper.minesweeper.review import History, MissedPosition, pattern_report
from sapper.minesweeper.school.exercise import Exercise
from sapper.minesweeper.school.messages import Verdict
from sapper.minesweeper.state import COVERED, FLAG, QUESTION, apply, begin
from sapper.solver.errors import TooHardError
from sapper.solver.explain import explain
from sapper.solver.layout import NUMBERS
from sapper.solver.patterns import Pattern
from sapper.solver.steps import deduce, read_clues

MOST_SQUARES = 1000
"""A game on a larger board is not studied."""
MOST_PER_GAME = 3
RETURNS_AFTER_MS = 10 * 60 * 1000


@dataclass(frozen=True, slots=True)
class Mistake:
    """The whole board is kept, so that it proves just what it proved in the game."""

    rows: Rows
    mines: tuple[Square, ...]
    pattern: Pattern
    focus: Square
    """A square near the easiest proof, on which a large board is centred."""
    played_ms: int
    due_ms: int = 0
    slipped: bool = False
    """Whether the present attempt has had a wrong click or "Show me"."""

    @property
    def id(self) -> str:
        """The same for one position, however often it was missed."""
        return hashlib.sha256(" ".join(self.rows).encode()).hexdigest()[:16]

    @property
    def exercise(self) -> Exercise:
        return Exercise(self.rows, frozenset(self.mines), counted=True)

    def after(self, verdict: Verdict, now_ms: int) -> "Mistake | None":
        """None once it is solved cleanly. A request that is sent twice changes nothing more."""
        if verdict.outcome == "wrong":
            return self.with_slip(now_ms)
        if verdict.outcome != "done" or now_ms < self.due_ms:
            return self
        if self.slipped:
            return replace(self, slipped=False, due_ms=now_ms + RETURNS_AFTER_MS)
        return None

    def with_slip(self, now_ms: int) -> "Mistake":
        return self if now_ms < self.due_ms else replace(self, slipped=True)


@dataclass(frozen=True, slots=True)
class StudiedGame:
    totals: list[PatternTotal]
    mistakes: list[Mistake]


def study_game(history: History) -> StudiedGame:
    """Keeps the last few mistakes of a game, since the last is usually the one that lost it."""
    state = begin(history[0][1][0])
    if state.size.width * state.size.height > MOST_SQUARES:
        return StudiedGame([], [])
    for _, events in history:
        for event in events:
            state = apply(state, event)
    if state.layout is None:
        return StudiedGame([], [])
    report, mines = pattern_report(history), tuple(sorted(state.layout.mines))
    found = (_mistake(it, mines, history[it.step][0]) for it in reversed(report.missed))
    return StudiedGame(report.totals, list(islice(filter(None, found), MOST_PER_GAME)))


def latest_first(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda it: (-it.played_ms, it.id))


def _mistake(missed: MissedPosition, mines: tuple[Square, ...], played_ms: int) -> Mistake | None:
    """None if no square can be proved safe, or if the judge could not count the position."""
    rows = _with_proved_flags(missed.rows)
    if not find(rows, NUMBERS):
        return None
    try:
        if (proof := explain(rows, len(mines))) is None:
            return None
        focus = min(proof.numbers or proof.safe)
        mistake = Mistake(rows, mines, missed.pattern, focus, played_ms)
        return mistake if mistake.exercise.proves(rows, proof.safe[0]) else None
    except TooHardError:
        return None


def _with_proved_flags(rows: Rows) -> Rows:
    """An exercise's flags must be right, and one that is right by luck would give a mine away."""
    _, proved = deduce(read_clues(rows))
    doubtful = set(find(rows, FLAG)) - proved | set(find(rows, QUESTION))
    return paint(rows, to_runs(dict.fromkeys(doubtful, COVERED)))
