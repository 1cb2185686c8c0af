"""The one attempt that each player has at a daily board, through sign-ins and deletions.

A row's `time_ms` is set only while the attempt is in the day's table. Its `room` is empty once the
player has deleted the game, and the row then says only that the attempt is used.
"""

from collections.abc import Collection

from sqlalchemy import Connection, select

from sapper.core.scores import DAILY
from sapper.records.rows import StoredResult
from sapper.store.tables import daily_attempts as attempts

DELETED_KEPT_MS = 7 * 24 * 3600 * 1000
"""A deleted attempt outlasts its day, so that a sign-in soon after cannot bring in a second one."""


def enter(connection: Connection, result: StoredResult) -> None:
    """Puts a win in the day's table, if being a daily game is its only reason not to rank."""
    if result.outcome == "won" and [reason["code"] for reason in result.unranked] == [DAILY]:
        this = attempts.update().filter_by(room=result.room)
        connection.execute(this.values(time_ms=result.time_ms))


def remove_from_table(connection: Connection, room: str) -> bool:
    """Says whether the game was in a day's table."""
    listed = attempts.update().where(attempts.c.room == room, attempts.c.time_ms.is_not(None))
    return connection.execute(listed.values(time_ms=None)).rowcount > 0


def transfer(connection: Connection, source: str, target: str) -> None:
    """Where both players have tried a board, the attempt that began first is kept."""
    other = attempts.alias()
    same_board = [other.c[name] == attempts.c[name] for name in ("game", "day", "level")]
    for loser, winner in ((source, target), (target, source)):
        earlier = select(other).where(
            other.c.player == winner, other.c.begun_ms <= attempts.c.begun_ms, *same_board
        )
        connection.execute(attempts.delete().where(attempts.c.player == loser, earlier.exists()))
    connection.execute(attempts.update().filter_by(player=source).values(player=target))


def keep_as_used(connection: Connection, rooms: Collection[str], at_ms: int) -> None:
    """Call it before deleting rooms. Attempts whose day was over by then go with their rooms."""
    current = attempts.update().where(attempts.c.room.in_(rooms), attempts.c.ends_ms > at_ms)
    connection.execute(current.values(room=None, time_ms=None))


def drop_old_deleted(connection: Connection, now_ms: int) -> None:
    old = attempts.c.ends_ms < now_ms - DELETED_KEPT_MS
    connection.execute(attempts.delete().where(attempts.c.room.is_(None), old))
