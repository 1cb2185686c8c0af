"""Minesweeper's rankings, personal bests and export, as the shared records need to know them."""

from sapper.core.i18n import msgid, tr
from sapper.core.scores import PersonalBest, Rankings, Records, Score
from sapper.minesweeper.library import LIBRARY
from sapper.minesweeper.measures import MEASURES, values
from sapper.minesweeper.sizes import LEVELS, usual_name
from sapper.minesweeper.stats import GRADED, NO_GUESS, WORDING

TITLES = {level.name: level.title for level in LEVELS}
_SIZES = {level.name: str(level.size).replace("x", "×") for level in LEVELS}
_VARIANT_TITLES = {
    NO_GUESS: msgid("{level}, no-guess"),
    GRADED["easy"]: msgid("{level}, easy no-guess"),
    GRADED["medium"]: msgid("{level}, medium no-guess"),
    GRADED["hard"]: msgid("{level}, hard no-guess"),
    "race": msgid("{level}, race"),
    "daily": msgid("{level}, daily board"),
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
    title = tr(TITLES[level]) if level in TITLES else level.replace("x", "×")
    return tr(_VARIANT_TITLES[variant], level=title) if variant in _VARIANT_TITLES else title


def _with_size(level: str, title: str) -> str:
    return f"{title}, {_SIZES[level]}" if level in _SIZES else title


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
        levels={**TITLES, "sum": msgid("Sum of three levels")},
        option=_with_size,
        categories={
            "general": msgid("General"),
            "nf": msgid("NF"),
            "no-guess": msgid("No-guess"),
            "easy": msgid("Easy"),
            "medium": msgid("Medium"),
            "hard": msgid("Hard"),
        },
        categories_of=_categories_of,
        combined={"sum": ("classic", "intermediate", "professional")},  # As in the world ranking.
        canonical_level=usual_name,
        columns={
            msgid("3BV"): lambda score: str(score.measures["bbbv"]),
            msgid("3BV/s"): _speed_text,
        },
        template="minesweeper/rankings.html",
    ),
    history_columns={msgid("3BV/s"): _speed_text},
    profile_section="sapper.minesweeper.web.profile:section",
    export=_export,
    export_flags=("no_guess", "nf"),
    export_measures=_FIRST_COLUMNS,
    export_last=tuple(MEASURES),
)
