"""A finished game, judged click by click from what its player could see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from sapper.core.game import IllegalMoveError
from sapper.core.grid import Rows, Square, find, paint, to_runs
from sapper.minesweeper import advice, rules
from sapper.minesweeper import events as ev
from sapper.minesweeper.lessons import guessing_lesson
from sapper.minesweeper.messages import (
    Chances,
    ClickKind,
    Lesson,
    PatternTotal,
    Review,
    ReviewedClick,
)
from sapper.minesweeper.state import EXPLODED, FLAG, OPENABLE, QUESTION, State, apply, begin
from sapper.minesweeper.view import Observation
from sapper.solver.errors import TooHardError
from sapper.solver.layout import MINE, NUMBERS
from sapper.solver.naming import easiest_missed, pattern_of
from sapper.solver.patterns import PATTERNS, Pattern

History = Sequence[tuple[int, Sequence[ev.Event]]]

MAX_ANALYSES, MAX_TOO_HARD = 2000, 10
"""A review stops calling the solver after this many positions, or this many too hard for it."""
ERRORS = ("blunder", "needless")


@dataclass(frozen=True, slots=True)
class Verdict:
    """The fields of a `ReviewedClick` that come from the solver."""

    kind: ClickKind
    risk: float | None = None
    least_risk: float | None = None
    safe: Square | None = None
    pattern: Pattern | None = None

    @property
    def lesson(self) -> Lesson | None:
        return guessing_lesson(self.risk or 0) if self.kind == "forced" else self.pattern


@dataclass(frozen=True, slots=True)
class MissedPosition:
    """The board just before a blunder or a needless guess, with `*` for a mine hit earlier.

    After a blunder it may have no safe square: `pattern` then proves the mine that was opened.
    """

    rows: Rows
    mines: int
    pattern: Pattern
    step: int


@dataclass(frozen=True, slots=True)
class PatternReport:
    totals: list[PatternTotal]
    missed: list[MissedPosition]


class Judge:
    """Judges the clicks of one game in order. It is given the visible board, never the layout."""

    def __init__(self, mines: int) -> None:
        self._mines = mines
        self._proved: set[Square] = set()  # What is once proved safe stays so.
        self._analyses = self._too_hard = 0
        self.hit: set[Square] = set()
        """The mines that were hit. An undo covers them again, but the player knows them."""

    def judge(self, rows: Rows, targets: Sequence[Square], start: Square | None) -> Verdict:
        from sapper.solver.analysis import analyse

        rows = self.with_hit_mines(rows)
        if self._proved.issuperset(targets):
            return _proved_safe(rows, targets)
        if self._analyses >= MAX_ANALYSES or self._too_hard >= MAX_TOO_HARD:
            return Verdict("unknown")
        self._analyses += 1
        if start:
            return self._judge_start_ignored(rows, targets[0], start)
        try:
            analysis = analyse(rows, self._mines)
        except TooHardError:
            self._too_hard += 1
            known = advice.local_chances(rows)
            self._proved.update(known["safe"])
            proved = self._proved.issuperset(targets)
            return _proved_safe(rows, targets) if proved else Verdict("unknown")
        self._proved.update(analysis.safe)
        if self._proved.issuperset(targets):
            return _proved_safe(rows, targets)
        top, left = targets[0]
        nearest = min(
            analysis.safe, key=lambda at: (at[0] - top) ** 2 + (at[1] - left) ** 2, default=None
        )
        if opened := {*analysis.mines, *find(rows, MINE)}.intersection(targets):
            missed = easiest_missed(rows, analysis.safe, opened)
            return Verdict("blunder", 1.0, safe=nearest, pattern=missed)
        risk = max(analysis.chances[row][col] for row, col in targets)
        if nearest:
            missed = easiest_missed(rows, analysis.safe, set())
            return Verdict("needless", risk, safe=nearest, pattern=missed)
        least = min(analysis.chances[row][col] for row, col in find(rows, OPENABLE + FLAG))
        return Verdict("forced", risk, least)

    def with_hit_mines(self, rows: Rows) -> Rows:
        return paint(rows, [(*square, MINE) for square in self.hit]) if self.hit else rows

    def _judge_start_ignored(self, rows: Rows, target: Square, start: Square) -> Verdict:
        """A first click that was not on the safe square that the page pointed out."""
        known = advice.chances_at_start(rows, self._mines, start)
        if target in known["safe"]:
            return Verdict("safe")
        kind: ClickKind = "blunder" if target in known["mines"] else "needless"
        return Verdict(kind, known["chances"][target[0]][target[1]], safe=start)


def review(history: History) -> Review:
    """Each click with its verdict, and the time on the game's clock that led up to it."""
    clicks = [click for click, _ in _judged_clicks(history)]
    return {"clicks": clicks, "patterns": _pattern_totals(clicks)}


def pattern_report(history: History) -> PatternReport:
    """A game's time and errors by pattern, and each position in which a pattern was missed."""
    judged, mines = list(_judged_clicks(history)), begin(history[0][1][0]).size.mines
    missed = [
        MissedPosition(rows, mines, click["pattern"], click["step"])
        for click, rows in judged
        if click["pattern"] and click["kind"] in ERRORS
    ]
    return PatternReport(_pattern_totals([click for click, _ in judged]), missed)


def _pattern_totals(clicks: Sequence[ReviewedClick]) -> list[PatternTotal]:
    totals: dict[Pattern, PatternTotal] = {
        pattern: {"pattern": pattern, "clicks": 0, "errors": 0, "spent_ms": 0}
        for pattern in PATTERNS
    }
    spent_ms = 0
    for click in clicks:
        spent_ms += click["spent_ms"]
        if click["pattern"]:
            total = totals[click["pattern"]]
            total["clicks"] += 1
            total["errors"] += click["kind"] in ERRORS
            total["spent_ms"] += spent_ms
        # A player who flags does the thinking before the flag, so its time goes to the next click.
        if click["kind"] not in ("flag", "wasted"):
            spent_ms = 0
    return [total for total in totals.values() if total["clicks"]]


def _judged_clicks(history: History) -> Iterator[tuple[ReviewedClick, Rows]]:
    """Each click, and the board that its player knew just before it."""
    states = _states(history)
    before = next(states)
    judge, previous_ms = Judge(before.size.mines), 0
    for step, after in enumerate(states, 1):
        at_ms, events = history[step]
        for click in (event for event in events if isinstance(event, ev.Clicked)):
            verdict = _verdict(judge, before, click, events)
            clock_ms = max(previous_ms, before.clock_ms(at_ms))
            reviewed: ReviewedClick = {
                "step": step,
                "button": click.button,
                "square": click.square,
                "kind": verdict.kind,
                "risk": verdict.risk,
                "least_risk": verdict.least_risk,
                "safe": verdict.safe,
                "pattern": verdict.pattern,
                "lesson": verdict.lesson,
                "fatal": after.deaths > before.deaths,
                "clock_ms": clock_ms,
                "spent_ms": clock_ms - previous_ms,
            }
            yield reviewed, judge.with_hit_mines(before.rows)
            previous_ms = clock_ms
        judge.hit.update(after.hit[before.deaths :])
        before = after


def chances(history: History, step: int) -> Chances:
    """The chances on the board as it was after a step."""
    state = next(islice(_states(history), step, None))
    seen = Observation(state.size, state.rows, hit=state.hit, start_at=state.safe_start)
    return advice.chances(seen)


def play_on(history: History, step: int, secret: bytes) -> list[ev.Event]:
    """A new game from the board after a step, or from the last one before it that was in play."""
    chosen = None
    for at, state in enumerate(_states(history)):
        if at <= step and state.status in ("ready", "playing"):
            chosen = state
    if chosen is None or state.layout is None:
        raise IllegalMoveError(
            "No square was opened in that game, so there is nothing to play on.",
            "nothing_to_play_on",
        )
    rows, events = chosen.rows, rules.restart(state, secret)
    if opened := {(row, col): rows[row][col] for row, col in find(rows, NUMBERS)}:
        events.append(ev.Opened(to_runs(opened)))
    events += [ev.Marked(square, "F") for square in find(rows, FLAG + EXPLODED)]
    return events + [ev.Marked(square, "?") for square in find(rows, QUESTION)]


def try_again(history: History, secret: bytes) -> list[ev.Event]:
    """A new game from just before the last click that hit a mine, or else from the last move."""
    fatal = [
        step
        for step, (_, events) in enumerate(history)
        if any(isinstance(event, ev.Exploded) for event in events)
    ]
    return play_on(history, max(fatal, default=len(history)) - 1, secret)


def _proved_safe(rows: Rows, targets: Sequence[Square]) -> Verdict:
    """A chord is as hard as the hardest of its squares."""
    patterns = (pattern_of(rows, square) for square in targets)
    return Verdict("safe", pattern=max(patterns, key=PATTERNS.index, default=None))


def _states(history: History) -> Iterator[State]:
    state = begin(history[0][1][0])
    for _, events in history:
        for event in events:
            state = apply(state, event)
        yield state


def _verdict(judge: Judge, before: State, click: ev.Clicked, events: Sequence[ev.Event]) -> Verdict:
    if any(isinstance(event, ev.Marked) for event in events):
        return Verdict("flag")
    if not any(isinstance(event, ev.Opened | ev.Exploded | ev.DealOrdered) for event in events):
        return Verdict("wasted")
    untouched = before.status == "ready" and not before.midway
    if click.square == before.safe_start or (untouched and before.first in (None, click.square)):
        return Verdict("first")
    reach = before.size.grid.around(click.square) if click.button == "chord" else [click.square]
    targets = [(row, col) for row, col in reach if before.rows[row][col] in OPENABLE]
    return judge.judge(before.rows, targets, before.safe_start)
