"""Each player's best in each ranking, stored so that a page of a ranking is one index scan."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import product
from typing import NamedTuple

from sqlalchemy import Connection, select

from sapper.catalog import GAMES
from sapper.core.scores import UNDATED, Rankings
from sapper.records.rows import StoredResult, read_results
from sapper.store.tables import results, standings


class _Ranking(NamedTuple):
    category: str
    with_imports: bool
    period: str
    level: str


class _Time(NamedTuple):
    """Of two, the lesser is the better."""

    time_ms: int
    tiebreak: int
    room: str


def periods(day: date) -> dict[str, str]:
    """The stored names of the periods that hold a day. Days follow the server's time zone."""
    return {"today": day.isoformat(), "month": day.isoformat()[:7], "all": "all"}


def enter(connection: Connection, player: str, game: str, ranked: Iterable[StoredResult]) -> None:
    """Adds a player's ranked results in a game, and drops their rows for periods that are past."""
    if (declared := GAMES[game].records.rankings) is None:
        return
    owner = {"player": player, "game": game}
    columns = [standings.c[name] for name in (*_Ranking._fields, *_Time._fields)]
    bests = {
        _Ranking(*row[:4]): _Time(*row[4:])
        for row in connection.execute(select(*columns).filter_by(**owner))
        if row.level not in declared.combined
    }
    for result in ranked:
        for ranking, time in _times(result, declared):
            bests[ranking] = min(time, bests.get(ranking, time))
    for ranking, (name, levels) in product(list(bests), declared.combined.items()):
        parts = [part for level in levels if (part := bests.get(ranking._replace(level=level)))]
        if ranking.level == levels[-1] and len(parts) == len(levels):
            total, last = sum(part.time_ms for part in parts), parts[-1]
            bests[ranking._replace(level=name)] = _Time(total, last.time_ms, last.room)
    connection.execute(standings.delete().filter_by(**owner))
    current = periods(date.today()).values()
    rows = [owner | it._asdict() | bests[it]._asdict() for it in bests if it.period in current]
    if rows:
        connection.execute(standings.insert(), rows)


def recount(connection: Connection, player: str) -> None:
    connection.execute(standings.delete().filter_by(player=player))
    ranked = list(read_results(connection, select(results).filter_by(player=player, ranked=True)))
    for game in {result.game for result in ranked}:
        enter(connection, player, game, [result for result in ranked if result.game == game])


def _times(result: StoredResult, declared: Rankings) -> Iterator[tuple[_Ranking, _Time]]:
    assert result.time_ms is not None
    assert result.finished_ms is not None
    time = _Time(result.time_ms, result.finished_ms, result.room)
    with_imports = [True] if result.digest else [True, False]
    dated = periods(date.fromtimestamp(result.finished_ms / 1000))
    spans = [dated["all"]] if UNDATED in result.measures else dated.values()
    for key in product(declared.categories_of(result), with_imports, spans):
        yield _Ranking(*key, result.level), time
