"""What a player has done on the daily boards."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlalchemy import Connection, Row, select

from sapper.core.scores import DAILY
from sapper.minesweeper.sizes import Level
from sapper.minesweeper.web.daily import days
from sapper.records.rows import explain
from sapper.store.tables import daily_attempts as attempts
from sapper.store.tables import results

Status = Literal["new", "playing", "ranked", "cleared", "given_up", "deleted"]
"""A board that is only "cleared" is not in the day's table, as when its day was over."""


@dataclass(frozen=True, slots=True)
class Attempt:
    level: Level
    status: Status = "new"
    room: str | None = None
    time_ms: int | None = None
    """None unless the board is cleared."""
    unranked: str | None = None
    """Why a cleared board is not in the day's table, as a clause."""

    @property
    def address(self) -> str | None:
        return f"/{days.GAME}/{self.room}" if self.room else None


@dataclass(frozen=True, slots=True)
class Summary:
    today: date
    boards: list[Attempt]
    """Today's, one for each level."""
    streak: int
    """The days in a row with a place in a table. Today does not break it until it is over."""


def read(connection: Connection, player: str | None) -> Summary:
    """It deals no board and starts no game."""
    today = days.today()
    played = between(connection, player, today, today)
    return Summary(today, played.get(today, untried()), streak(connection, player, today))


def untried() -> list[Attempt]:
    return [Attempt(level) for level in days.LEVELS.values()]


def between(
    connection: Connection, player: str | None, first: date, last: date
) -> dict[date, list[Attempt]]:
    """For each day on which the player tried a board, an attempt for every level."""
    its_result = (results.c.room == attempts.c.room) & (results.c.player == attempts.c.player)
    query = (
        select(
            attempts, results.c.outcome, results.c.unranked, results.c.time_ms.label("result_ms")
        )
        .outerjoin_from(attempts, results, its_result)
        .where(attempts.c.player == player, attempts.c.game == days.GAME)
        .where(attempts.c.day.between(first.isoformat(), last.isoformat()))
    )
    found = {(row.day, row.level): _attempt(row) for row in connection.execute(query)}
    return {
        date.fromisoformat(day): [found.get((day, it.level.name), it) for it in untried()]
        for day, _ in found
    }


def streak(connection: Connection, player: str | None, today: date) -> int:
    query = select(attempts.c.day).filter_by(player=player, game=days.GAME).distinct()
    return _run_length(connection.scalars(query.where(attempts.c.time_ms.is_not(None))), today)


def _run_length(ranked_days: Iterable[str], today: date) -> int:
    ranked = set(map(date.fromisoformat, ranked_days))
    day = last = today if today in ranked else today - days.ONE_DAY
    while day in ranked:
        day -= days.ONE_DAY
    return (last - day).days


def _attempt(row: Row[Any]) -> Attempt:
    level = days.LEVELS[row.level]
    if row.room is None:
        return Attempt(level, "deleted")
    if row.time_ms is not None:
        return Attempt(level, "ranked", row.room, row.time_ms)
    if row.outcome == "won":
        reasons = [reason for reason in row.unranked if reason["code"] != DAILY]
        return Attempt(level, "cleared", row.room, row.result_ms, explain(days.GAME, reasons))
    return Attempt(level, "playing" if row.outcome == "unfinished" else "given_up", row.room)
