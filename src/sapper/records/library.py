"""Reads a page of a player's games, filtered and sorted.

`ix_results_history` holds every column that is filtered or sorted by. A page costs at most one pass
over the player's part of that index, whatever its depth, and only its own rows are then read whole.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, case, func, select, tuple_

from sapper.catalog import GAMES
from sapper.records.rows import StoredResult, read_results
from sapper.store.tables import SORT_KEYS, results, tallies

PAGE_SIZE, SAMPLE_SIZE = 50, 4000
DATE, TIME = "date", "time_ms"
"""The orders that every game has."""
_ABOVE_ANY_VALUE = 2**50


@dataclass(frozen=True, kw_only=True)
class Search:
    """A filter that is None lets every game through."""

    game: str | None = None
    level: str | None = None
    outcome: str | None = None
    variants: tuple[str, ...] | None = None
    in_style: bool | None = None
    imported: bool | None = None
    from_ms: int | None = None
    before_ms: int | None = None
    with_restarts: bool = False
    sort: str = DATE
    """`DATE`, `TIME`, or a measure of `game`."""
    ascending: bool = False


class Cursor(NamedTuple):
    """A game's place in an order. It stays good when that game is deleted."""

    key: int
    room: str


@dataclass(frozen=True, slots=True)
class Page:
    games: list[StoredResult]
    previous: Cursor | None
    """The page before this one ends before this place. None on the first page."""
    next: Cursor | None


def page(
    connection: Connection,
    player: str,
    search: Search,
    cursor: Cursor | None = None,
    *,
    backwards: bool = False,
) -> Page:
    """The games that follow the cursor, or going backwards, those that come before it."""
    query = partial(_places_query, player, search, cursor, backwards=backwards)
    bound = None if search.sort == DATE else _bound(connection, player, query())
    found = [Cursor._make(row) for row in connection.execute(query(bound=bound))]
    places, has_more = found[:PAGE_SIZE], len(found) > PAGE_SIZE
    if not places:
        return Page([], None, None)
    # By room alone, so that no planner prefers an index that begins with the player.
    whole = select(results).where(results.c.room.in_([place.room for place in places]))
    games = {it.room: it for it in read_results(connection, whole) if it.player == player}
    has_previous, has_next = cursor is not None, has_more
    if backwards:
        places, has_previous, has_next = places[::-1], has_next, has_previous
    return Page(
        [games[place.room] for place in places if place.room in games],
        places[0] if has_previous else None,
        places[-1] if has_next else None,
    )


def tallied_levels(connection: Connection, player: str) -> list[tuple[str, str]]:
    """As (game, level)."""
    query = select(tallies.c.game, tallies.c.level).filter_by(player=player).distinct()
    return sorted((game, level) for game, level in connection.execute(query))


def _places_query(
    player: str, search: Search, cursor: Cursor | None, *, backwards: bool, bound: int | None = None
) -> Select[Any]:
    key, ascending = _sort_key(search), search.ascending != backwards
    order = key, results.c.room
    query = select(*order).where(results.c.player == player)
    if bound is not None:  # First, because SQLite tests conditions in order.
        query = query.where(*_within_wins(search, bound, backwards=backwards))
        query = query.where(key <= bound if ascending else key >= bound)
        if cursor:
            query = query.where(key >= cursor.key if ascending else key <= cursor.key)
    query = query.where(*_conditions(search))
    if cursor:
        place = tuple_(*order)
        query = query.where(place > tuple(cursor) if ascending else place < tuple(cursor))
    return query.order_by(*(it if ascending else it.desc() for it in order)).limit(PAGE_SIZE + 1)


def _bound(connection: Connection, player: str, places: Select[Any]) -> int | None:
    """The key at which the latest games alone would fill the page, if they would.

    The real page ends no later, so the pass over all games drops most with one comparison.
    """
    begun = results.c.begun_ms
    latest = select(begun).filter_by(player=player).order_by(begun.desc())
    if (since_ms := connection.scalar(latest.offset(SAMPLE_SIZE).limit(1))) is None:
        return None
    keys: Sequence[int] = connection.scalars(places.where(begun > since_ms)).all()
    return keys[-1] if len(keys) > PAGE_SIZE else None


def _sort_key(search: Search) -> ColumnElement[Any]:
    """Wins come first, both ways, because a quick loss has a low time and a high speed.

    Games without the measure come last.
    """
    if search.sort == DATE:
        return results.c.begun_ms
    outcome = results.c.outcome
    has_higher_key = outcome != "won" if search.ascending else outcome == "won"
    key = _measure(search) + case((has_higher_key, _ABOVE_ANY_VALUE), else_=0)
    return func.coalesce(key, 2**62 if search.ascending else -1)


def _measure(search: Search) -> ColumnElement[Any]:
    if search.sort == TIME:
        return results.c.time_ms
    assert search.game is not None
    number = list(GAMES[search.game].records.library.measures).index(search.sort)
    return results.c[SORT_KEYS[number]]


def _within_wins(search: Search, bound: int, *, backwards: bool) -> Iterator[ColumnElement[bool]]:
    """A bound among the wins, as a test of the bare column, which is quicker than the key."""
    if backwards:
        return
    if search.ascending and bound < _ABOVE_ANY_VALUE:
        yield _measure(search) <= bound
    elif not search.ascending and bound >= _ABOVE_ANY_VALUE:
        yield _measure(search) >= bound - _ABOVE_ANY_VALUE


def _conditions(search: Search) -> Iterator[ColumnElement[bool]]:
    column = results.c
    if search.level is not None:
        yield column.level == search.level
    if search.outcome is not None:
        yield column.outcome == search.outcome
    if search.variants is not None:
        yield column.variant.in_(search.variants)
    if search.in_style is not None:
        yield column.in_style == search.in_style
    if search.imported is not None:
        # A test of the column itself could lead a planner to the index of digests.
        yield (func.coalesce(column.digest, "") != "") == search.imported
    if search.from_ms is not None:
        yield column.begun_ms >= search.from_ms
    if search.before_ms is not None:
        yield column.begun_ms < search.before_ms
    if not search.with_restarts:
        yield ~column.restart
    if search.game is not None:
        # IS TRUE keeps a planner from `ix_results_progress`, which lacks most of these columns.
        yield (column.game == search.game).is_(True)
