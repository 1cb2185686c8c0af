"""The day's table for one board: the fastest first, and of two equal times the earlier attempt."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, func, or_, select

from sapper.minesweeper.sizes import Level
from sapper.minesweeper.web.daily import boards
from sapper.store.tables import daily_attempts as attempts
from sapper.store.tables import players, results

PAGE_SIZE = 20


@dataclass(frozen=True, slots=True)
class Entry:
    place: int
    name: str | None
    yours: bool
    room: str
    time_ms: int
    mines_hit: int


@dataclass(frozen=True, slots=True)
class Table:
    entries: list[Entry]
    """One page, and the reader's own entry wherever it stands."""
    size: int
    has_next: bool

    @property
    def yours(self) -> Entry | None:
        return next((entry for entry in self.entries if entry.yours), None)


def read(connection: Connection, day: date, level: Level, reader: str | None, page: int) -> Table:
    order = attempts.c.time_ms, attempts.c.begun_ms, attempts.c.room
    this_board = select(attempts).filter_by(**boards.key(day, level))
    listed = this_board.where(attempts.c.time_ms.is_not(None))
    placed = listed.add_columns(func.row_number().over(order_by=order).label("place")).subquery()
    last = page * PAGE_SIZE
    query = (
        select(placed, players.c.name, results.c.measures)
        .join_from(placed, results, results.c.room == placed.c.room)
        .outerjoin(players, players.c.id == placed.c.player)
        .where(or_(placed.c.place.between(last - PAGE_SIZE + 1, last), placed.c.player == reader))
        .order_by(placed.c.place)
    )
    entries = [
        Entry(it.place, it.name, it.player == reader, it.room, it.time_ms, it.measures["mines_hit"])
        for it in connection.execute(query)
    ]
    size = connection.execute(select(func.count()).select_from(listed.subquery())).scalar_one()
    return Table(entries, size, has_next=size > last)
