"""What a game leaves in its player's history, and what it declares about its records.

A declared title or heading is a `msgid`, which the page translates. A function gives text that is
already translated.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from typing_extensions import TypedDict

from sapper.core.i18n import join_list, tr

Outcome = Literal["won", "lost", "drawn", "left", "unfinished", "undone", "played"]
"""Only "won" is a win. "undone" needed an undo, and in "played" one person held both seats."""

DAILY = "daily"
"""The variant of a game of the day. Its `measures["day"]` is a `day_number`."""


UNDATED = "undated"
"""A measure that an import has if it is not known when it was played."""


def day_number(day: date) -> int:
    """YYYYMMDD, because a measure is a number."""
    return day.year * 10_000 + day.month * 100 + day.day


def day_of(number: float) -> date:
    year, month_and_day = divmod(int(number), 10_000)
    return date(year, *divmod(month_and_day, 100))


class CodedReason(TypedDict):
    """A reason as it is stored. The code selects the words, and the arguments fill them in."""

    code: str
    arguments: dict[str, str | int | float]


def coded(code: str, **arguments: str | float) -> CodedReason:
    return {"code": code, "arguments": arguments}


def in_words(reasons: Sequence[CodedReason], wording: Mapping[str, str]) -> str | None:
    """Lists the reasons as "a, b and c". None if there are none."""
    clauses = [tr(wording[reason["code"]], **reason["arguments"]) for reason in reasons]
    return join_list(clauses) or None


@dataclass(frozen=True)
class Score:
    level: str
    """A level or size, or in a game for two, the opponent: a computer's level, or a person."""
    outcome: Outcome
    variant: str = ""
    """Rules that change the level enough for it to have a tally of its own."""
    time_ms: int | None = None
    """What the rankings are sorted by. None until the game is over, or if it is not timed."""
    measures: Mapping[str, int | float] = field(default_factory=dict)
    """The game's own figures, by name. They are stored as JSON."""
    unaided: bool = False
    """A win that may stand as a personal best."""
    tallied: bool = True
    """False for a game that is listed in the history, but is in no tally and no ranking."""
    digest: str | None = None
    """The hash of the file that the game was imported from."""
    unranked: Sequence[CodedReason] = ()
    """Why it does not rank. Empty if it does."""


Columns = Mapping[str, Callable[[Score], str]]
"""Extra columns for a table of results: by its heading, the text of each cell."""


@dataclass(frozen=True, slots=True)
class PersonalBest:
    value: Callable[[Score], float | None]
    """Of an unaided win. None if that win does not compete for this best."""
    higher_is_better: bool = False


@dataclass(frozen=True, kw_only=True)
class Rankings:
    """A game has a ranking for each level in each category. The first of each is the default."""

    levels: Mapping[str, str]
    """Titles by name, including those of the combined levels."""
    option: Callable[[str, str], str] = lambda name, title: title
    """A level's text in the list of levels, from its name and its translated title."""
    categories: Mapping[str, str]
    """Titles by name."""
    categories_of: Callable[[Score], Sequence[str]]
    """The categories that a ranked win enters."""
    combined: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By name, levels whose best times are added up. The last one breaks a tie."""
    canonical_level: Callable[[str], str] = str
    """Turns another name for a level, in an address, into the stored one."""
    columns: Columns = field(default_factory=dict)
    template: str = "rankings.html"
    """A game's own template extends the shared one."""


@dataclass(frozen=True, slots=True)
class SortableMeasure:
    title: str
    text: Callable[[float | None], str]
    scale: int = 1
    """A value is multiplied by this and rounded, to give the whole number that it is sorted by."""


@dataclass(frozen=True, slots=True)
class Mode:
    title: str
    variants: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Style:
    """A way to play that the library can filter by. Its `name` is the query parameter."""

    name: str
    title: str
    applies: Callable[[Score], bool]


@dataclass(frozen=True, kw_only=True)
class Library:
    """How the library filters, sorts and shows a game's results."""

    measures: Mapping[str, SortableMeasure] = field(default_factory=dict)
    """By name, all but the time. Each one's place is its stored column, so add only at the end."""
    values: Callable[[Score], Mapping[str, float | None]] = lambda score: {}
    columns: tuple[str, ...] = ()
    """The measures that are shown whatever the order."""
    modes: Mapping[str, Mode] = field(default_factory=dict)
    style: Style | None = None
    is_restart: Callable[[Score], bool] = lambda score: False
    """Whether the game was left at once. Such games are hidden at first."""
    is_practice: Callable[[Score], bool] = lambda score: False
    """Whether the game counts nowhere, and so may be deleted by itself."""
    links: Mapping[str, str] = field(default_factory=dict)
    """Buttons for the top of the page, as titles by path."""


@dataclass(frozen=True, kw_only=True)
class Records:
    """How the shared layers count, rank, show and export a game's scores."""

    level_title: Callable[[str, str], str] = lambda level, variant: f"{level} {variant}".strip()
    outcome_titles: Mapping[Outcome, str] = field(default_factory=dict)
    """The game's own words for outcomes, where the usual ones do not fit."""
    wording: Mapping[str, str] = field(default_factory=dict)
    """By code, each of the game's reasons not to rank, as a clause with named arguments."""
    bests: Mapping[str, PersonalBest] = field(default_factory=dict)
    """By the name under which a tally stores each."""
    rankings: Rankings | None = None
    library: Library = field(default_factory=Library)
    history_columns: Columns = field(default_factory=dict)
    """For the profile's list of recent games."""
    profile_section: str | None = None
    """As "module:name", a function that gives the values for the game's `profile.html`."""
    export: Callable[[Score], Mapping[str, object]] = lambda score: score.measures
    """The values of the export's columns, which the next two name."""
    export_flags: tuple[str, ...] = ()
    """Columns of true or false. They are false in other games' rows."""
    export_measures: tuple[str, ...] = ()
    """Columns of numbers. They are empty in other games' rows."""
    export_last: tuple[str, ...] = ()
    """More such columns. Those that are new go after all the others, which keep their places."""
