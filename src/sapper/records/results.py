"""Keeps each player's results, and with them the tallies and rankings that follow."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, select

from sapper.catalog import GAMES
from sapper.core.game import Result, Seat
from sapper.core.room_log import Header
from sapper.core.scores import CodedReason, Outcome, Score, coded
from sapper.records import daily_attempts, standings, tallies
from sapper.records.rows import StoredResult, read_results, to_columns
from sapper.store import locks
from sapper.store.queries import log
from sapper.store.queries.seating import GONE
from sapper.store.tables import results

FRIEND, BOTH_SEATS = "friend", "both seats"

_THIS = results.c.room == bindparam("this_room"), results.c.player == bindparam("this_player")
_READ = select(results.c.begun_ms, results.c.finished_ms).where(*_THIS)
_UPDATE = results.update().where(*_THIS)


def record(
    connection: Connection, room: str, state: Any, result: Result | None, at_ms: int
) -> None:
    """Stores each player's result so far. A finished game, or a player's file, counts only once."""
    locks.all_players_shared(connection)
    header = log.header(connection, room)
    assert header is not None
    for player in sorted({who.player for who in header.seats if who.player}):
        locks.player(connection, player)
    listing = GAMES[header.game]
    for seat, who in enumerate(header.seats):
        earlier = [other.player for other in header.seats[:seat]]
        if who.player is None or who.player in (GONE, *earlier):
            continue
        score = listing.score(state) if listing.score else _duel_score(header, seat, result)
        practice = listing.practice(state)
        if score is None or practice == "tutorial":
            continue
        if practice:
            score = replace(score, tallied=False, unranked=[coded(practice)])
        if not (score.unranked or (score.tallied and listing.records.rankings)):
            score = replace(score, unranked=[coded("no_ranking")])
        row = StoredResult(
            **vars(score),
            room=room,
            player=who.player,
            game=header.game,
            begun_ms=at_ms,
            finished_ms=at_ms if result else None,
            ranked=not score.unranked,
        )
        store(connection, row)


def transfer(connection: Connection, source: str, target: str) -> None:
    """Gives one player's results to another. A game or a file that both have is kept once."""
    if source == target:
        return
    locks.all_players(connection)
    theirs = results.alias()
    ranked = select(theirs.c.digest).where(theirs.c.player == source, theirs.c.ranked)
    # Of two copies of a file, the one that ranks is the one to keep.
    connection.execute(
        results.delete().where(results.c.player == target, results.c.digest.in_(ranked))
    )
    for column in ("room", "digest"):
        had = select(theirs.c[column]).where(theirs.c.player == target)
        connection.execute(
            results.delete().where(results.c.player == source, results.c[column].in_(had))
        )
    connection.execute(results.update().where(results.c.player == source).values(player=target))
    daily_attempts.transfer(connection, source, target)
    recount(connection, source)
    recount(connection, target)


def delete(connection: Connection, player: str, rooms: Collection[str]) -> None:
    """Deletes a player's results in these rooms. The caller must `recount` in the end."""
    locks.all_players(connection)
    connection.execute(results.delete().where(results.c.room.in_(rooms)).filter_by(player=player))


def remove_from_rankings(connection: Connection, room: str) -> bool:
    """Says whether the game was in them, or in a day's table."""
    locks.all_players(connection)
    removed = {"ranked": False, "unranked": [coded("removed")]}
    if daily_attempts.remove_from_table(connection, room):
        connection.execute(results.update().filter_by(room=room).values(removed))
        return True
    ranked = results.c.room == room, results.c.ranked
    if not (players := connection.scalars(select(results.c.player).where(*ranked)).all()):
        return False
    connection.execute(results.update().where(*ranked).values(removed))
    for player in players:
        standings.recount(connection, player)
    return True


def rank_next_copy(connection: Connection, digest: str) -> None:
    """For a file whose ranked result has been disowned: another player's copy takes its place."""
    for copy in list(read_results(connection, select(results).filter_by(digest=digest))):
        if copy.unranked == [coded("imported_earlier")]:
            this = {"this_room": copy.room, "this_player": copy.player}
            connection.execute(_UPDATE, this | {"ranked": True, "unranked": []})
            standings.enter(connection, copy.player, copy.game, [copy])
            return


def why_unranked(connection: Connection, room: str) -> Sequence[CodedReason]:
    """Empty if the game ranks. Only its result knows of a removal, or of an earlier import."""
    found = connection.execute(select(results.c.unranked).where(results.c.room == room)).first()
    return found.unranked if found else [coded("no_result")]


def recount(connection: Connection, player: str) -> None:
    locks.all_players(connection)
    tallies.recount(connection, player)
    standings.recount(connection, player)


def store(connection: Connection, row: StoredResult) -> bool:
    """Says whether the row was new or changed. The caller holds `locks.player`."""
    this = {"this_room": row.room, "this_player": row.player}
    earlier = connection.execute(_READ, this).first()
    if earlier and (earlier.finished_ms is not None or row.finished_ms is None):
        return False
    if earlier:
        row = replace(row, begun_ms=earlier.begun_ms)
        connection.execute(_UPDATE, this | to_columns(row))
    else:
        if row.digest:
            locks.hold(connection, f"file {row.digest}")
            same_file = select(results.c.player).where(results.c.digest == row.digest)
            if row.player in (owners := connection.scalars(same_file).all()):
                return False
            if owners:
                row = replace(row, ranked=False, unranked=[coded("imported_earlier")])
        connection.execute(results.insert(), to_columns(row))
    if row.tallied:
        tallies.count(connection, row, is_new=earlier is None)
    if row.ranked:
        standings.enter(connection, row.player, row.game, [row])
    daily_attempts.enter(connection, row)
    return True


def _duel_score(header: Header, seat: Seat, result: Result | None) -> Score | None:
    if len(header.seats) == 1 or result is None or result.reason == "cancelled":
        return None
    other, unranked = header.seats[1 - seat], [coded("two_players")]
    if other.player == header.seats[seat].player:
        return Score(BOTH_SEATS, "played", unranked=unranked)
    outcomes: dict[Seat | None, Outcome] = {None: "drawn", seat: "won", 1 - seat: "lost"}
    return Score(other.computer or FRIEND, outcomes[result.winner], unranked=unranked)
