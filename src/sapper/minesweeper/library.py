"""How the library filters, sorts and shows games of Minesweeper."""

from sapper.core.i18n import msgid
from sapper.core.scores import DAILY, Library, Mode, Score, SortableMeasure, Style
from sapper.minesweeper.measures import MEASURES, values
from sapper.minesweeper.stats import GRADED, NO_GUESS

_SCALES = {"count": 1, "milliseconds": 1, "decimal": 10_000, "percent": 10_000}
_RACE = "race"
_CONTESTS = (_RACE, DAILY)


def _values(score: Score) -> dict[str, float | None]:
    """A game that was left has none, because its layout may be played again."""
    return {} if score.outcome == "left" else values(score)


def _is_restart(score: Score) -> bool:
    if score.outcome != "left" or score.variant in _CONTESTS:
        return False
    return sum(score.measures[name] for name in ("left_clicks", "right_clicks", "chords")) <= 1


LIBRARY = Library(
    measures={
        name: SortableMeasure(measure.title, measure.text, _SCALES[measure.format])
        for name, measure in MEASURES.items()
        if name != "time_ms"
    },
    values=_values,
    columns=("bbbv", "bbbv_per_second", "efficiency"),
    modes={
        "standard": Mode(msgid("Standard"), ("",)),
        "no-guess": Mode(msgid("No-guess"), (NO_GUESS, *GRADED.values())),
        "race": Mode(msgid("Race"), (_RACE,)),
        "daily": Mode(msgid("Daily"), (DAILY,)),
    },
    style=Style(
        "nf", msgid("NF"), lambda score: score.time_ms is not None and bool(score.measures["nf"])
    ),
    is_restart=_is_restart,
    is_practice=lambda score: not score.tallied and score.variant not in _CONTESTS,
    links={"/replays": msgid("Import or watch replay files")},
)
