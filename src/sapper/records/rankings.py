"""Reads a page of a ranking, or a place in one."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Connection, func, select, tuple_

from sapper.catalog import GAMES
from sapper.records.rows import StoredResult, read_results
from sapper.records.standings import periods
from sapper.store.tables import players, results, standings

PAGE_SIZE = 50
_ORDER = standings.c.time_ms, standings.c.tiebreak, standings.c.player


@dataclass(frozen=True, slots=True)
class Choice:
    """One ranking, and a page of it."""

    game: str
    level: str
    category: str
    period: str = "all"
    with_imports: bool = False
    page: int = 1


@dataclass(frozen=True, slots=True)
class RankedPlayer:
    place: int | None
    """None for the reader, when their place is on another page."""
    name: str | None
    yours: bool
    time_ms: int
    games: list[StoredResult]
    """The result that set the time, or one for each part of a combined level."""


def page(
    connection: Connection, choice: Choice, reader: str | None
) -> tuple[list[RankedPlayer], bool]:
    """A page's players, and whether another page follows."""
    declared = GAMES[choice.game].records.rankings
    assert declared is not None
    chosen = _conditions(choice)
    skipped = (choice.page - 1) * PAGE_SIZE
    ranking = select(standings.c.player).where(*chosen, standings.c.level == choice.level)
    in_order = ranking.order_by(*_ORDER)
    found = connection.scalars(in_order.offset(skipped).limit(PAGE_SIZE + 1)).all()
    places: dict[str, int | None] = {
        player: place for place, player in enumerate(found[:PAGE_SIZE], skipped + 1)
    }
    if reader:
        places.setdefault(reader, None)
    levels = declared.combined.get(choice.level, (choice.level,))
    same_result = (results.c.room == standings.c.room) & (results.c.player == standings.c.player)
    details = (
        select(results)
        .join_from(standings, results, same_result)
        .where(*chosen, standings.c.level.in_(levels), standings.c.player.in_(places))
    )
    bests = {(it.player, it.level): it for it in read_results(connection, details)}
    named = connection.execute(select(players.c.id, players.c.name).where(players.c.id.in_(places)))
    names = {row.id: row.name for row in named}
    listed = []
    for player, place in places.items():
        games = [bests[player, level] for level in levels if (player, level) in bests]
        if len(games) == len(levels):
            total = sum(game.time_ms or 0 for game in games)
            listed.append(RankedPlayer(place, names.get(player), player == reader, total, games))
    return listed, len(found) > PAGE_SIZE


def place_of(connection: Connection, choice: Choice, result: StoredResult) -> int | None:
    """None unless this result is the one that stands for its player in the ranking."""
    chosen = *_conditions(choice), standings.c.level == choice.level
    entry = select(*_ORDER).where(*chosen).filter_by(player=result.player, room=result.room)
    if (own := connection.execute(entry).first()) is None:
        return None
    up_to_own = select(func.count()).where(*chosen, tuple_(*_ORDER) <= tuple(own))
    return connection.scalar(up_to_own)


def _conditions(choice: Choice) -> tuple[ColumnElement[bool], ...]:
    """All but the level, because a combined level reads its parts too."""
    return (
        standings.c.game == choice.game,
        standings.c.category == choice.category,
        standings.c.with_imports == choice.with_imports,
        standings.c.period == periods(date.today())[choice.period],
    )
