"""Reads the ranking tables."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, select

from sapper.core.game import Json
from sapper.records.standings import SUM, SUMMED, periods
from sapper.store.tables import players, results, standings

PAGE_SIZE = 50


@dataclass(frozen=True, slots=True)
class Choice:
    """One ranking, and a page of it."""

    level: str
    board: str = "general"
    period: str = "all"
    with_imports: bool = False
    page: int = 1


@dataclass(frozen=True, slots=True)
class Entry:
    place: int | None
    """None for the reader's own entry, when it is on another page."""
    name: str | None
    yours: bool
    time_ms: int
    games: list[Json]
    """The result behind it, or the three behind a sum."""


def page(connection: Connection, choice: Choice, reader: str | None) -> tuple[list[Entry], bool]:
    """A page's entries, and whether another page follows."""
    table = (
        standings.c.board == choice.board,
        standings.c.with_imports == choice.with_imports,
        standings.c.period == periods(date.today())[choice.period],
    )
    skipped = (choice.page - 1) * PAGE_SIZE
    ranking = select(standings.c.player).where(*table, standings.c.level == choice.level)
    in_order = ranking.order_by(standings.c.time_ms, standings.c.tiebreak, standings.c.player)
    found = connection.scalars(in_order.offset(skipped).limit(PAGE_SIZE + 1)).all()
    places: dict[str, int | None] = {
        player: place for place, player in enumerate(found[:PAGE_SIZE], skipped + 1)
    }
    if reader:
        places.setdefault(reader, None)
    levels = SUMMED if choice.level == SUM else (choice.level,)
    details = (
        select(results, players.c.name)
        .select_from(standings)
        .join(
            results, (results.c.room == standings.c.room) & (results.c.player == standings.c.player)
        )
        .outerjoin(players, players.c.id == standings.c.player)
        .where(*table, standings.c.level.in_(levels), standings.c.player.in_(places))
    )
    bests = {
        (row["player"], row["level"]): dict(row) for row in connection.execute(details).mappings()
    }
    entries = []
    for player, place in places.items():
        games = [bests[player, level] for level in levels if (player, level) in bests]
        if len(games) == len(levels):
            total = sum(game["time_ms"] for game in games)
            entries.append(Entry(place, games[0]["name"], player == reader, total, games))
    return entries, len(found) > PAGE_SIZE
