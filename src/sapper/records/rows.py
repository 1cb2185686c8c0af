"""A stored result, and the words for why one does not rank."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select

from sapper.catalog import GAMES
from sapper.core.scores import CodedReason, Score, in_words

_SHARED_WORDING = {
    "two_players": "games for two have no ranking",
    "played_on": "it was played on from another game",
    "no_ranking": "games of its kind have no ranking",
    "removed": "the host removed it",
    "imported_earlier": "someone else imported the same file first",
    "no_result": "it is in nobody’s history",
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


def read_results(connection: Connection, query: Select[Any]) -> Iterator[StoredResult]:
    return (StoredResult(**row) for row in connection.execute(query).mappings())


def explain(game: str, reasons: Sequence[CodedReason]) -> str | None:
    return in_words(reasons, {**_SHARED_WORDING, **GAMES[game].records.wording})
