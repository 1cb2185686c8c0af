"""Reads a player's own results, for their profile, a game's summary and their export."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from defusedcsv import csv
from sqlalchemy import Connection, Select, select, tuple_

from sapper.catalog import GAMES
from sapper.core.i18n import ENGLISH, use_language
from sapper.core.scores import day_of
from sapper.records.rows import StoredResult, explain, read_results
from sapper.records.tallies import Tally
from sapper.store.tables import results, tallies

PAGE_SIZE = 20
LONG_BREAK_MS, LONGEST_SITTING = 30 * 60_000, 5000
_NEWEST_FIRST = results.c.begun_ms.desc(), results.c.room.desc()


@dataclass(frozen=True, slots=True)
class Profile:
    tallies: list[Tally]
    """The most played first."""
    imported_bests: set[str]
    """The rooms of those personal bests that came from files."""
    recent: list[StoredResult]
    has_older: bool


def profile(connection: Connection, player: str, page: int) -> Profile:
    order = tallies.c.played.desc(), tallies.c.level, tallies.c.game, tallies.c.variant
    totals = select(tallies).filter_by(player=player).order_by(*order)
    counted = [Tally(**row) for row in connection.execute(totals).mappings()]
    bests = {best["room"] for tally in counted for best in tally.bests.values()}
    files = select(results.c.room, results.c.digest).where(results.c.room.in_(bests))
    imported = {room for room, digest in connection.execute(files) if digest}
    latest = select(results).filter_by(player=player).order_by(*_NEWEST_FIRST)
    latest = latest.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)
    recent = list(read_results(connection, latest))
    return Profile(counted, imported, recent[:PAGE_SIZE], len(recent) > PAGE_SIZE)


def result_of(connection: Connection, player: str, room: str) -> StoredResult | None:
    found = list(read_results(connection, select(results).filter_by(player=player, room=room)))
    return found[0] if found else None


def latest_wins(connection: Connection, tally: Tally, limit: int) -> list[StoredResult]:
    """The latest unaided wins of a tally's level and variant, oldest first."""
    return list(read_results(connection, _wins_like(tally).limit(limit)))[::-1]


def wins_before(connection: Connection, result: StoredResult, limit: int) -> list[StoredResult]:
    """The latest unaided wins of the same level and variant that began before this game."""
    earlier = _wins_like(result).where(results.c.begun_ms < result.begun_ms)
    return list(read_results(connection, earlier.limit(limit)))


def sitting(connection: Connection, last: StoredResult) -> list[int | None]:
    """The games like this one since the last long break, oldest first: a win's time, or None.

    A game of any kind keeps a sitting going. An import is no part of one.
    """
    if last.digest:
        return []
    names = "game", "level", "variant", "begun_ms", "finished_ms", "outcome", "time_ms"
    query = select(*(results.c[name] for name in names)).filter_by(player=last.player, digest=None)
    query = query.where(tuple_(results.c.begun_ms, results.c.room) <= (last.begun_ms, last.room))
    query = query.order_by(*_NEWEST_FIRST).limit(LONGEST_SITTING)
    found: list[int | None] = []
    next_begun_ms = last.begun_ms
    with connection.execute(query) as rows:
        for game, level, variant, begun_ms, finished_ms, outcome, time_ms in rows:
            # A game that was left may have stood open all through the break.
            ended_ms = begun_ms if outcome == "left" else finished_ms or begun_ms
            if next_begun_ms - ended_ms > LONG_BREAK_MS:
                break
            next_begun_ms = begun_ms
            if (game, level, variant) == (last.game, last.level, last.variant):
                found.append(time_ms if outcome == "won" else None)
    return found[::-1]


def export(connection: Connection, player: str) -> list[dict[str, object]]:
    """In English, whoever asks, because spreadsheets and scripts read it."""
    query, blank = select(results).filter_by(player=player).order_by("begun_ms", "room"), _blank()
    rows = map(_exported, read_results(connection, query))
    with use_language(ENGLISH):
        return [{name: row.get(name, default) for name, default in blank.items()} for row in rows]


def as_csv(games: Sequence[Mapping[str, object]]) -> str:
    """No cell can be taken for a formula. The byte order mark tells a spreadsheet it is UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(_blank()))
    writer.writeheader()
    writer.writerows(games)
    return "\ufeff" + text.getvalue()


def _wins_like(row: Tally | StoredResult) -> Select[Any]:
    query = select(results).filter_by(player=row.player, game=row.game, level=row.level)
    return query.filter_by(variant=row.variant, unaided=True, tallied=True).order_by(*_NEWEST_FIRST)


def _blank() -> dict[str, object]:
    """The export's columns in order, each with its value in a row that has none of its own."""
    declared = [listing.records for listing in GAMES.values()]
    return {
        **dict.fromkeys(("date", "game", "level", "outcome")),
        **{name: False for records in declared for name in records.export_flags},
        **dict.fromkeys(("imported", "ranked", "unranked", "time_ms")),
        **{name: None for records in declared for name in records.export_measures},
        "replay": None,
        "day": None,
        "variant": "",
        **{name: None for records in declared for name in records.export_last},
    }


def _exported(result: StoredResult) -> dict[str, object]:
    day = result.measures.get("day")
    return {
        **GAMES[result.game].records.export(result),
        **vars(result),
        "date": datetime.fromtimestamp(result.begun_ms // 1000, UTC).isoformat(),
        "imported": result.digest is not None,
        "unranked": explain(result.game, result.unranked),
        "replay": None if result.finished_ms is None else f"/{result.game}/{result.room}/replay",
        "day": day_of(day).isoformat() if day else None,
    }
