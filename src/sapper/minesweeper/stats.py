"""What a game counts, and whether it ranks."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple, cast

from sapper.core.grid import Rows, to_bits
from sapper.core.i18n import msgid
from sapper.core.scores import CodedReason, Outcome, Score, coded, day_number, in_words
from sapper.minesweeper import events as ev
from sapper.minesweeper.measures import values
from sapper.minesweeper.messages import Statistics
from sapper.minesweeper.sizes import level_of
from sapper.minesweeper.state import COVERED, State
from sapper.solver.bbbv import bbbv_left, islands_left, openings_left
from sapper.solver.grades import GRADES
from sapper.solver.layout import MINE, Layout
from sapper.solver.zini import zini

UNRANKED: dict[ev.UnrankedReason, str] = {
    "file": msgid("its layout came from a file"),
    "custom": msgid("it has a custom size"),
    "opening": msgid("it starts with a guaranteed opening"),
    "restart": msgid("its layout has been played before"),
    "undo": msgid("a move was taken back"),
    "pause": msgid("it was paused"),
    "hint": msgid("a hint or the chances were shown"),
    "race": msgid("it was part of a race"),
    "daily": msgid("it was played on a daily board"),
    "late": msgid("its day was over"),
    "shared": msgid("its layout is that of a race or a daily board"),
}
WORDING = {
    **{str(code): clause for code, clause in UNRANKED.items()},
    "unfinished": msgid("it is unfinished"),
    "left": msgid("it was left"),
    "lost": msgid("it was lost"),
    "low_bbbv": msgid("its 3BV is under the level’s minimum of {minimum}"),
    "file_mode": msgid("its file gives the mode as “{mode}”"),
    "too_fast": msgid("it was faster than a person can play"),
}
"""Each is a main clause, listed after a colon. After "because", German would reorder it."""
NO_GUESS = "no-guess"
"""The variant of a game on a board that logic alone can clear."""
GRADED = {grade: f"{NO_GUESS}-{grade}" for grade in GRADES}
"""The variant of each grade."""
MIN_BBBV = {(8, 8): 2, (9, 9): 2, (16, 16): 30, (30, 16): 100}
"""By a level's width and height."""
SPRINT_BBBV = 30
"""Below this 3BV a game is a short burst, which a hand can play faster."""
MAX_SPRINT_RATE, MAX_RATE, MIN_TIME_MS = 15, 10, 250


class BoardMeasures(NamedTuple):
    bbbv: int
    openings: int
    islands: int
    zini: int


@dataclass(frozen=True, slots=True)
class Measures:
    """What is counted and stored. `measures.py` derives the rest."""

    time_ms: int
    bbbv: int
    solved_bbbv: int
    left_clicks: int
    right_clicks: int
    chords: int
    openings: int
    islands: int
    zini: int
    useful_clicks: int


def measure(state: State) -> Measures | None:
    """None until the game is over, because these tell something of the layout.

    A game that was played on from another is measured by the part that was left to play.
    """
    if not state.over or state.layout is None or not state.begun:
        return None
    board = measure_board(state.layout, state.inherited)
    left = 0 if state.status == "won" else bbbv_left(state.layout, state.rows)
    return count(state, board, left, state.elapsed_ms)


def count(state: State, board: BoardMeasures, bbbv_to_go: int, time_ms: int) -> Measures:
    """It reads where the mines are, so no page may be shown this while the game can go on."""
    mines = to_bits(state.layout.rows, MINE) if state.layout else 0
    return Measures(
        time_ms=time_ms,
        solved_bbbv=board.bbbv - bbbv_to_go,
        left_clicks=state.left_clicks,
        right_clicks=state.right_clicks,
        chords=state.chords,
        useful_clicks=state.opening_clicks + (state.ever_flagged & mines).bit_count(),
        **board._asdict(),
    )


@lru_cache(maxsize=32)  # A game's result, its last patch and each view of it all ask.
def measure_board(layout: Layout, inherited: Rows | None) -> BoardMeasures:
    seen = inherited or layout.grid.filled(COVERED)
    return BoardMeasures(
        bbbv_left(layout, seen),
        openings_left(layout, seen),
        islands_left(layout, seen),
        zini(layout, inherited),
    )


def score(state: State) -> Score | None:
    """What goes into the player's history. From its first click, a game is lost until it is won."""
    # Playing on from the last click of a replay must not earn a win.
    counts = state.contest or (state.begun and not state.midway)
    return _assess(state, measure(state)) if counts else None


def report(state: State) -> Statistics | None:
    """The statistics that a page shows after a game."""
    # An abandoned layout may be played again, and its measures would tell something of it.
    if state.status == "abandoned" or (measures := measure(state)) is None:
        return None
    scored = _assess(state, measures)
    figures = {
        **values(scored),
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
