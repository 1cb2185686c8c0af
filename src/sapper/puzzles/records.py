"""What a solved puzzle leaves in its player's history."""

from datetime import date
from functools import partial
from typing import cast

from sapper.core.i18n import msgid, tr, trp
from sapper.core.listing import Daily
from sapper.core.scores import DAILY, Records, Score, day_number
from sapper.puzzles.puzzle import TITLES, Difficulty, KindName, difficulty_label
from sapper.puzzles.rules import DAILY_DIFFICULTY, DAILY_SIDE
from sapper.puzzles.state import State


def score(state: State) -> Score | None:
    """A puzzle has no clock and cannot be lost, so it counts only once it is solved."""
    if not state.solved:
        return None
    setup = state.setup
    level = _level(setup.puzzle, setup.width, setup.height, setup.difficulty)
    if setup.day is None:
        return Score(level, "won")
    return Score(level, "won", DAILY, measures={"day": day_number(date.fromisoformat(setup.day))})


def _level(kind: KindName, width: int, height: int, difficulty: Difficulty | None) -> str:
    return f"{kind} {width}x{height} {difficulty or 'loaded'}"


def _level_title(level: str, variant: str) -> str:
    kind, size, difficulty = level.split()
    title = tr(TITLES[cast(KindName, kind)])
    if variant == DAILY:
        return trp("the puzzle of the day", "Daily {title}", title=title)
    return f"{title} {size.replace('x', '×')}, {difficulty_label(difficulty)}"


def _daily_address(kind: KindName, day: date) -> str:
    return f"/puzzles?daily={kind}&day={day.isoformat()}"


RECORDS = Records(
    level_title=_level_title,
    outcome_titles={"won": msgid("Solved")},
    profile_section="sapper.puzzles.web.profile:section",
)

DAILIES = tuple(
    Daily(
        title, _level(kind, DAILY_SIDE, DAILY_SIDE, DAILY_DIFFICULTY), partial(_daily_address, kind)
    )
    for kind, title in TITLES.items()
)
