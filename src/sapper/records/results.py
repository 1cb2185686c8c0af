"""Keeps each player's results, and with them the tallies and rankings that follow."""

from collections.abc import Collection
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import Connection, bindparam, select

from sapper.catalog import GAMES
from sapper.core.game import Json, Result, Seat
from sapper.core.scores import Measures, Outcome, Score
from sapper.records import standings, tallies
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
    """Notes how a stored room stands. A finished game, or a player's file, counts only once."""
    locks.against_reseating(connection)
    header = log.header(connection, room)
    assert header is not None
    for player in sorted({who.player for who in header.seats if who.player}):
        locks.player(connection, player)
    scorer = GAMES[header.game].score
    for seat, who in enumerate(header.seats):
        if who.player in (None, GONE, *(other.player for other in header.seats[:seat])):
            continue
        if score := scorer(state) if scorer else _duel_score(header, seat, result):
            place = {"room": room, "player": who.player, "game": header.game}
            times = {"begun_ms": at_ms, "finished_ms": at_ms if result else None}
            _store(connection, place | times | _columns(score))


def move(connection: Connection, source: str, target: str) -> None:
    """Gives one player's results to another. What both have, a game or a file, stays single."""
    if source == target:
        return
    locks.everyone(connection)
    theirs = results.alias()
    ranked = select(theirs.c.digest).where(theirs.c.player == source, theirs.c.unranked.is_(None))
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
    recount(connection, source)
    recount(connection, target)


def forget(connection: Connection, player: str, rooms: Collection[str]) -> None:
    """Deletes a player's results in these rooms. The caller must `recount` in the end."""
    locks.everyone(connection)
    connection.execute(results.delete().where(results.c.room.in_(rooms)).filter_by(player=player))


def strike(connection: Connection, room: str) -> bool:
    """Takes a game out of the rankings, and says whether it was in them."""
    locks.everyone(connection)
    ranked = results.c.room == room, results.c.unranked.is_(None)
    if (player := connection.scalar(select(results.c.player).where(*ranked))) is None:
        return False
    connection.execute(results.update().where(*ranked).values(unranked="the host removed it"))
    standings.recount(connection, player)
    return True


def why_unranked(connection: Connection, room: str) -> str | None:
    """None if the game ranks. Only its result knows of a removal, or of an earlier import."""
    found = connection.execute(select(results.c.unranked).where(results.c.room == room)).first()
    return found.unranked if found else "it is in nobody’s history"


def recount(connection: Connection, player: str) -> None:
    locks.everyone(connection)
    tallies.recount(connection, player)
    standings.recount(connection, player)


def _duel_score(header: log.Header, seat: Seat, result: Result | None) -> Score | None:
    if len(header.seats) == 1 or result is None or result.reason == "cancelled":
        return None
    other, unranked = header.seats[1 - seat], "games for two have no ranking"
    if other.player == header.seats[seat].player:
        return Score(BOTH_SEATS, "played", unranked=unranked)
    outcomes: dict[Seat | None, Outcome] = {None: "drawn", seat: "won", 1 - seat: "lost"}
    return Score(other.computer or FRIEND, outcomes[result.winner], unranked=unranked)


def _columns(score: Score) -> Json:
    columns = asdict(score)
    measures = columns.pop("measures") or {field.name: None for field in fields(Measures)}
    return columns | measures


def _store(connection: Connection, row: Json) -> None:
    this = {"this_room": row["room"], "this_player": row["player"]}
    earlier = connection.execute(_READ, this).first()
    if earlier and (earlier.finished_ms is not None or row["finished_ms"] is None):
        return
    if earlier:
        row["begun_ms"] = earlier.begun_ms
        connection.execute(_UPDATE, this | row)
    else:
        if row["digest"]:
            locks.hold(connection, f"file {row['digest']}")
            same_file = select(results.c.player).where(results.c.digest == row["digest"])
            if row["player"] in (owners := connection.scalars(same_file).all()):
                return
            if owners:
                row["unranked"] = "someone else imported the same file first"
        connection.execute(results.insert(), row)
    tallies.count(connection, row, is_new=earlier is None)
    if row["unranked"] is None:
        standings.enter(connection, row["player"], [row])
