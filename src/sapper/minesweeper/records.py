"""Minesweeper's rankings, personal bests and export, as the shared records need to know them."""

from sapper.core.scores import PersonalBest, Rankings, Records, Score
from sapper.minesweeper.library import LIBRARY
from sapper.minesweeper.measures import MEASURES, values
from sapper.minesweeper.sizes import LEVELS, usual_name
from sapper.minesweeper.stats import GRADED, NO_GUESS, WORDING

TITLES = {level.name: level.title for level in LEVELS}
_VARIANT_TITLES = {
    NO_GUESS: "{level}, no-guess",
    GRADED["easy"]: "{level}, easy no-guess",
    GRADED["medium"]: "{level}, medium no-guess",
    GRADED["hard"]: "{level}, hard no-guess",
    "race": "{level}, race",
    "daily": "{level}, daily board",
}
_NO_GUESS_CATEGORIES = {NO_GUESS: "no-guess"} | {name: grade for grade, name in GRADED.items()}
"""By variant, the only ranking that its games enter."""
_FIRST_COLUMNS = (
    *("bbbv", "solved_bbbv", "left_clicks", "right_clicks", "chords"),
    *("bbbv_per_second", "efficiency", "solved_share", "estimated_ms"),
)
"""Of the export. Spreadsheets rely on their places, so any other measure comes at the end."""


def _speed_text(score: Score) -> str:
    return MEASURES["bbbv_per_second"].text(values(score)["bbbv_per_second"])


def _highest(measure: str) -> PersonalBest:
    return PersonalBest(lambda score: values(score)[measure], higher_is_better=True)


def _level_title(level: str, variant: str) -> str:
    title = TITLES.get(level) or level.replace("x", "×")
    return _VARIANT_TITLES.get(variant, "{level}").format(level=title)


def _categories_of(score: Score) -> list[str]:
    if score.variant in _NO_GUESS_CATEGORIES:
        return [_NO_GUESS_CATEGORIES[score.variant]]
    return ["general", "nf"] if score.measures["nf"] else ["general"]


def _export(score: Score) -> dict[str, object]:
    return {**score.measures, **values(score), "no_guess": score.variant in _NO_GUESS_CATEGORIES}


RECORDS = Records(
    level_title=_level_title,
    wording=WORDING,
    library=LIBRARY,
    bests={
        "time_ms": PersonalBest(lambda score: score.time_ms),
        "nf_time_ms": PersonalBest(lambda score: score.time_ms if score.measures["nf"] else None),
        "bbbv_per_second": _highest("bbbv_per_second"),
        "efficiency": _highest("efficiency"),
    },
    rankings=Rankings(
        levels={
            **{level.name: f"{level.title}, {level.size}".replace("x", "×") for level in LEVELS},
            "sum": "Sum of three levels",
        },
        categories={
            "general": "General",
            "nf": "NF",
            "no-guess": "No-guess",
            "easy": "Easy",
            "medium": "Medium",
            "hard": "Hard",
        },
        categories_of=_categories_of,
        combined={"sum": ("classic", "intermediate", "professional")},  # As in the world ranking.
        canonical_level=usual_name,
        columns={"3BV": lambda score: str(score.measures["bbbv"]), "3BV/s": _speed_text},
        template="minesweeper/rankings.html",
    ),
    history_columns={"3BV/s": _speed_text},
    profile_section="sapper.minesweeper.web.profile:section",
    export=_export,
    export_flags=("no_guess", "nf"),
    export_measures=_FIRST_COLUMNS,
    export_last=tuple(MEASURES),
)
