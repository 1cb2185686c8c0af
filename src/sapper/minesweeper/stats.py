"""The measures of a game, and whether it ranks."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import cast

from sapper.core.scores import CodedReason, Outcome, Score, coded, day_number, in_words
from sapper.minesweeper import events as ev
from sapper.minesweeper.messages import Statistics
from sapper.minesweeper.sizes import level_of
from sapper.minesweeper.state import State
from sapper.solver.bbbv import bbbv, bbbv_left
from sapper.solver.grades import GRADES

UNRANKED: dict[ev.UnrankedReason, str] = {
    "file": "its layout came from a file",
    "custom": "it has a custom size",
    "opening": "it starts with a guaranteed opening",
    "restart": "its layout has been played before",
    "undo": "a move was taken back",
    "pause": "it was paused",
    "hint": "a hint or the chances were shown",
    "race": "it was part of a race",
    "daily": "it was played on a daily board",
    "late": "its day was over",
    "shared": "its layout is that of a race or a daily board",
}
WORDING = {
    **{str(code): clause for code, clause in UNRANKED.items()},
    "unfinished": "it is unfinished",
    "left": "it was left",
    "lost": "it was lost",
    "low_bbbv": "its 3BV is under the level’s minimum of {minimum}",
    "file_mode": "its file gives the mode as “{mode}”",
    "too_fast": "it was faster than a person can play",
}
NO_GUESS = "no-guess"
"""The variant of a game on a board that logic alone can clear."""
GRADED = {grade: f"{NO_GUESS}-{grade}" for grade in GRADES}
"""The variant of each grade."""
MIN_BBBV = {(8, 8): 2, (9, 9): 2, (16, 16): 30, (30, 16): 100}
"""By a level's width and height."""
SPRINT_BBBV = 30
"""Below this 3BV a game is a short burst, which a hand can play faster."""
MAX_SPRINT_RATE, MAX_RATE, MIN_TIME_MS = 15, 10, 250


@dataclass(frozen=True, slots=True)
class Measures:
    time_ms: int
    bbbv: int
    solved_bbbv: int
    left_clicks: int
    right_clicks: int
    chords: int

    def derived(self) -> dict[str, float | None]:
        """The figures that follow from these. One that would divide by zero is None."""
        solved, clicks = self.solved_bbbv, self.left_clicks + self.right_clicks + self.chords
        return {
            "bbbv_per_second": round(solved * 1000 / self.time_ms, 3) if self.time_ms else None,
            "efficiency": round(solved / clicks, 4) if clicks else None,
            "solved_share": round(solved / self.bbbv, 4) if self.bbbv else None,
            "estimated_ms": round(self.time_ms * self.bbbv / solved) if solved else None,
        }


def measure(state: State) -> Measures | None:
    """None until the game is over, because 3BV tells something of the layout.

    A game that was played on from another is measured by the part that was left to play.
    """
    if not state.over or state.layout is None or not state.begun:
        return None
    whole = bbbv_left(state.layout, state.inherited) if state.inherited else bbbv(state.layout)
    solved = whole if state.status == "won" else whole - bbbv_left(state.layout, state.rows)
    clicks = state.left_clicks, state.right_clicks, state.chords
    return Measures(state.elapsed_ms, whole, solved, *clicks)


def score(state: State) -> Score | None:
    """What goes into the player's history. From its first click, a game is lost until it is won."""
    # Playing on from the last click of a replay must not earn a win.
    counts = state.contest or (state.begun and not state.midway)
    return _assess(state, measure(state)) if counts else None


def report(state: State) -> Statistics | None:
    """The statistics that a page shows after a game."""
    if (measures := measure(state)) is None:
        return None
    scored = _assess(state, measures)
    figures = {
        **asdict(measures),
        **measures.derived(),
        "level": scored.level,
        "imported": scored.digest is not None,
        "unranked": in_words(scored.unranked, WORDING),
        "unranked_reasons": list(scored.unranked),
    }
    return cast("Statistics", figures)


def _assess(state: State, measures: Measures | None) -> Score:
    level = level_of(state.size)
    played = Score(
        level.name if level else str(state.size),
        "unfinished",
        variant=_variant(state),
        tallied=state.contest is None and "shared" not in state.unranked,
        measures={"nf": not state.flagged, **_daily_measures(state)},
        digest=state.imported.digest if state.imported else None,
        unranked=[coded("unfinished")],
    )
    if measures is None:
        return played
    counts = {**played.measures, **asdict(measures)}
    played = replace(played, time_ms=counts.pop("time_ms"), measures=counts)
    reasons = [coded(reason) for reason in state.unranked]
    if state.status != "won":
        outcome: Outcome = "left" if state.status == "abandoned" and not state.deaths else "lost"
        return replace(played, outcome=outcome, unranked=[coded(outcome), *reasons])
    doubts = _doubts(state, measures)
    least = MIN_BBBV[level.size.width, level.size.height] if level and not state.midway else 0
    if measures.bbbv < least:
        doubts.insert(0, coded("low_bbbv", minimum=least))
    return replace(
        played,
        outcome="undone" if state.deaths and not state.contest else "won",
        unaided=not doubts and set(state.unranked) <= {"custom", "opening"},
        unranked=reasons + doubts,
    )


def _variant(state: State) -> str:
    if state.contest:
        return state.contest.type
    if state.setup.grade:
        return GRADED[state.setup.grade]
    return NO_GUESS if state.setup.no_guess else ""


def _daily_measures(state: State) -> dict[str, int]:
    if state.contest is None or state.contest.type != "daily":
        return {}
    return {"day": day_number(date.fromisoformat(state.contest.id)), "mines_hit": state.deaths}


def _doubts(state: State, measures: Measures) -> list[CodedReason]:
    doubts = []
    if state.imported and state.imported.mode != "classic":
        doubts.append(coded("file_mode", mode=state.imported.mode))
    most = MAX_SPRINT_RATE if measures.bbbv < SPRINT_BBBV else MAX_RATE
    too_fast = measures.time_ms < MIN_TIME_MS or measures.bbbv * 1000 > most * measures.time_ms
    if too_fast and measures.bbbv > 1:  # Anyone can win with one lucky click.
        doubts.append(coded("too_fast"))
    return doubts
