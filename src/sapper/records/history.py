"""Reads a player's own results, for their profile and their export."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime

from defusedcsv import csv
from sqlalchemy import Connection, select

from sapper.core.game import Json
from sapper.core.scores import Measures
from sapper.store.tables import results, tallies

PAGE_SIZE, CHARTED = 20, 100
MEASURES = tuple(field.name for field in fields(Measures))
COLUMNS = (
    *("date", "game", "level", "outcome", "no_guess", "nf", "imported", "ranked", "unranked"),
    *MEASURES,
    *("bbbv_per_second", "efficiency", "solved_share", "estimated_ms", "replay"),
)


@dataclass(frozen=True, slots=True)
class Profile:
    tallies: list[Json]
    """The most played first."""
    imported_bests: set[str]
    """The rooms of those personal bests that came from files."""
    recent: list[Json]
    has_older: bool


def profile(connection: Connection, player: str, page: int) -> Profile:
    order = tallies.c.played.desc(), tallies.c.level, tallies.c.game, tallies.c.no_guess
    totals = select(tallies).filter_by(player=player).order_by(*order)
    counted = [dict(row) for row in connection.execute(totals).mappings()]
    bests = {tally[best] for tally in counted for best in ("best_room", "best_nf_room")} - {None}
    files = select(results.c.room, results.c.digest).where(results.c.room.in_(bests))
    latest = (
        select(results)
        .filter_by(player=player)
        .order_by(results.c.begun_ms.desc(), results.c.room.desc())
        .offset((page - 1) * PAGE_SIZE)
        .limit(PAGE_SIZE + 1)
    )
    recent = [dict(row) for row in connection.execute(latest).mappings()]
    imported = {room for room, digest in connection.execute(files) if digest}
    return Profile(counted, imported, recent[:PAGE_SIZE], len(recent) > PAGE_SIZE)


def progress(connection: Connection, player: str, level: str, no_guess: bool) -> list[Json]:
    """The latest unaided wins at a level, oldest first."""
    query = (
        select(results.c.time_ms, results.c.bbbv)
        .filter_by(player=player, level=level, no_guess=no_guess, unaided=True)
        .order_by(results.c.begun_ms.desc(), results.c.room.desc())
        .limit(CHARTED)
    )
    return [dict(row) for row in connection.execute(query).mappings()][::-1]


def export(connection: Connection, player: str) -> list[Json]:
    query = select(results).filter_by(player=player).order_by("begun_ms", "room")
    return [_exported(dict(row)) for row in connection.execute(query).mappings()]


def as_csv(games: Sequence[Json]) -> str:
    """No cell can be taken for a formula. The first mark tells a spreadsheet that it is UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    writer.writerows(games)
    return "\ufeff" + text.getvalue()


def _exported(result: Json) -> Json:
    measured = result["time_ms"] is not None
    known = {
        **result,
        **(Measures(*(result[name] for name in MEASURES)).derived() if measured else {}),
        "date": datetime.fromtimestamp(result["begun_ms"] // 1000, UTC).isoformat(),
        "imported": result["digest"] is not None,
        "ranked": result["unranked"] is None,
    }
    if result["finished_ms"] is not None:
        known["replay"] = f"/{result['game']}/{result['room']}/replay"
    return {name: known.get(name) for name in COLUMNS}
