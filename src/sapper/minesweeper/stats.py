"""The measures of a game, and whether it ranks."""

from dataclasses import asdict, replace

from sapper.core.game import Json
from sapper.core.scores import Measures, Score
from sapper.minesweeper import events as ev
from sapper.minesweeper.sizes import level_of
from sapper.minesweeper.state import State
from sapper.solver.bbbv import bbbv, bbbv_left

UNRANKED: dict[ev.Reason, str] = {
    "file": "its layout came from a file",
    "custom": "it has a custom size",
    "opening": "it starts with a guaranteed opening",
    "restart": "its layout has been played before",
    "undo": "a move was taken back",
    "pause": "it was paused",
    "hint": "a hint or the chances were shown",
}
MIN_BBBV = {(8, 8): 2, (9, 9): 2, (16, 16): 30, (30, 16): 100}
"""By a level's width and height."""
SPRINT_BBBV = 30
"""Below this 3BV a game is a short burst, which a hand can play faster."""
MAX_SPRINT_RATE, MAX_RATE, MIN_TIME_MS = 15, 10, 250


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
    return None if state.midway else _assess(state)


def _assess(state: State) -> Score | None:
    if not state.begun:
        return None
    level, file, measures = level_of(state.size), state.imported, measure(state)
    played = Score(
        level.name if level else str(state.size),
        "unfinished",
        no_guess=state.setup.no_guess,
        nf=not state.flagged,
        digest=file.digest if file else None,
        unranked="it is unfinished",
    )
    if measures is None:
        return played
    played = replace(played, measures=measures)
    reasons = [UNRANKED[reason] for reason in state.unranked]
    if state.status != "won":
        left = state.status == "abandoned" and not state.deaths
        reasons.insert(0, "it was left" if left else "it was lost")
        return replace(played, outcome="left" if left else "lost", unranked=_listed(reasons))
    doubts = _doubts(state, measures)
    least = MIN_BBBV[level.size.width, level.size.height] if level and not state.midway else 0
    if measures.bbbv < least:
        doubts.insert(0, f"its 3BV is under the level’s minimum of {least}")
    return replace(
        played,
        outcome="undone" if state.deaths else "won",
        unaided=not doubts and set(state.unranked) <= {"custom", "opening"},
        unranked=_listed(reasons + doubts),
    )


def report(state: State) -> Json | None:
    """The statistics that a page shows after a game."""
    if not state.over or (scored := _assess(state)) is None or scored.measures is None:
        return None
    return {
        **asdict(scored.measures),
        **scored.measures.derived(),
        "level": scored.level,
        "imported": scored.digest is not None,
        "unranked": scored.unranked,
    }


def _doubts(state: State, measures: Measures) -> list[str]:
    doubts = []
    if state.imported and state.imported.mode != "classic":
        doubts.append(f"its file gives the mode as “{state.imported.mode}”")
    most = MAX_SPRINT_RATE if measures.bbbv < SPRINT_BBBV else MAX_RATE
    too_fast = measures.time_ms < MIN_TIME_MS or measures.bbbv * 1000 > most * measures.time_ms
    if too_fast and measures.bbbv > 1:  # Anyone can win with one lucky click.
        doubts.append("it was faster than a person can play")
    return doubts


def _listed(reasons: list[str]) -> str | None:
    return " and ".join(filter(None, (", ".join(reasons[:-1]), *reasons[-1:]))) or None
