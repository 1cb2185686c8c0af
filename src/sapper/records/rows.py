"""A stored result, and the words for why one does not rank."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Connection, Select

from sapper.catalog import GAMES
from sapper.core.i18n import msgid
from sapper.core.scores import CodedReason, Score, in_words
from sapper.store.tables import SORT_KEYS, results

MAX_SORT_KEY = 2**31 - 2
"""A larger value is stored as this, to fit a column of 32 bits."""

_SHARED_WORDING = {
    "two_players": msgid("games for two have no ranking"),
    "played_on": msgid("it was played on from another game"),
    "no_ranking": msgid("games of its kind have no ranking"),
    "removed": msgid("the host removed it"),
    "imported_earlier": msgid("someone else imported the same file first"),
    "no_result": msgid("it is in nobody’s history"),
    "other": "{text}",  # A stored sentence that the migration to codes did not recognise.
}


@dataclass(frozen=True, kw_only=True)
class StoredResult(Score):
    """A row of `results`."""

    room: str
    player: str
    game: str
    begun_ms: int
    finished_ms: int | None
    ranked: bool


_FIELDS = [results.c[field.name] for field in fields(StoredResult)]


def to_columns(result: StoredResult) -> dict[str, object]:
    """The row to store, with the columns that the library filters and sorts by."""
    library = GAMES[result.game].records.library
    values, keys = library.values(result), dict.fromkeys(SORT_KEYS)
    for number, (name, measure) in enumerate(library.measures.items()):
        if (value := values.get(name)) is not None:
            keys[SORT_KEYS[number]] = min(round(value * measure.scale), MAX_SORT_KEY)
    in_style = library.style is not None and library.style.applies(result)
    return {**vars(result), **keys, "in_style": in_style, "restart": library.is_restart(result)}


def read_results(connection: Connection, query: Select[Any]) -> Iterator[StoredResult]:
    rows = connection.execute(query.with_only_columns(*_FIELDS)).mappings()
    return (StoredResult(**row) for row in rows)


def explain(game: str, reasons: Sequence[CodedReason]) -> str | None:
    return in_words(reasons, {**_SHARED_WORDING, **GAMES[game].records.wording})
