"""Deletes one game. Only a game that is in no win rate, streak or mastery can go by itself."""

from sqlalchemy import Connection, select

from sapper.catalog import GAMES
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import msgid
from sapper.records import history, results, standings, tallies
from sapper.records.rows import StoredResult
from sapper.store import locks, tables
from sapper.store.errors import NoSuchRoomError
from sapper.store.queries import identity_version, seating

COUNTS = msgid(
    "Only an import or a practice game can be deleted by itself. This game counts, so deleting it "
    "would change your results."
)


def is_deletable(result: StoredResult) -> bool:
    return (
        result.digest is not None
        or result.level == results.BOTH_SEATS
        or any(reason["code"] == "played_on" for reason in result.unranked)
        or GAMES[result.game].records.library.is_practice(result)
    )


def delete_game(connection: Connection, player: str, room: str) -> None:
    """Deletes its result, log and pointer path."""
    locks.all_players(connection)
    if (result := history.result_of(connection, player, room)) is None:
        raise NoSuchRoomError
    if not is_deletable(result):
        raise IllegalMoveError(COUNTS, "game_counts")
    seating.hold_rooms(connection, [room])
    results.delete(connection, player, [room])
    seating.leave_rooms(connection, player, [room])
    _recount(connection, result)
    identity_version.increase(connection)


def _recount(connection: Connection, gone: StoredResult) -> None:
    """Only what the game was part of, because counting a long history holds up other writes."""
    key = {"game": gone.game, "level": gone.level, "variant": gone.variant}
    bests = connection.scalar(select(tables.tallies.c.bests).filter_by(player=gone.player, **key))
    was_a_best = any(best["room"] == gone.room for best in (bests or {}).values())
    if was_a_best or gone.level == results.BOTH_SEATS:
        tallies.recount(connection, gone.player, **key)
    entries = select(tables.standings).filter_by(player=gone.player, room=gone.room)
    if connection.execute(entries.limit(1)).first():
        standings.recount(connection, gone.player)
