"""Each player's best in each ranking, kept ready so that a page of one is a walk along an index."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import product
from operator import itemgetter

from sqlalchemy import Connection, select

from sapper.core.game import Json
from sapper.store.tables import results, standings

SUM, SUMMED = "sum", ("classic", "intermediate", "professional")
"""The world ranking's three levels, the hardest last."""
KEY = ("board", "with_imports", "period", "level")


def periods(day: date) -> dict[str, str]:
    """The stored names of the periods that hold a day. Days follow the server's time zone."""
    return {"today": day.isoformat(), "month": day.isoformat()[:7], "all": "all"}


def enter(connection: Connection, player: str, ranked: Iterable[Json]) -> None:
    """Takes in a player's ranked results, and drops their entries for periods that are past."""
    current, theirs = set(periods(date.today()).values()), standings.c.player == player
    kept = select(standings).where(theirs, standings.c.level != SUM)
    entries = [dict(entry) for entry in connection.execute(kept).mappings()]
    entries += [entry for result in ranked for entry in _entries(result)]
    entries.sort(key=itemgetter("time_ms", "tiebreak", "room"), reverse=True)
    bests = {tuple(entry[name] for name in KEY): entry for entry in entries}
    rows = list(bests.values())
    for table in {key[:-1] for key in bests}:
        parts = [bests[key] for level in SUMMED if (key := (*table, level)) in bests]
        if len(parts) == len(SUMMED):
            total, hardest = sum(part["time_ms"] for part in parts), parts[-1]
            rows.append(hardest | {"level": SUM, "time_ms": total, "tiebreak": hardest["time_ms"]})
    connection.execute(standings.delete().where(theirs))
    if rows := [row for row in rows if row["period"] in current]:
        connection.execute(standings.insert(), rows)


def recount(connection: Connection, player: str) -> None:
    connection.execute(standings.delete().where(standings.c.player == player))
    ranked = select(results).where(results.c.player == player, results.c.unranked.is_(None))
    enter(connection, player, [dict(result) for result in connection.execute(ranked).mappings()])


def _entries(result: Json) -> Iterator[Json]:
    boards = ["no-guess"] if result["no_guess"] else ["general", *(["nf"] if result["nf"] else [])]
    filters = [True] if result["digest"] else [True, False]
    spans = periods(date.fromtimestamp(result["finished_ms"] / 1000)).values()
    entry = {name: result[name] for name in ("player", "room", "time_ms")}
    for key in product(boards, filters, spans, [result["level"]]):
        yield dict(zip(KEY, key, strict=True)) | entry | {"tiebreak": result["finished_ms"]}
