"""Starts a player's one game on a daily board, or finds it again."""

from sqlalchemy import Connection, select

from sapper.accounts import sessions
from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.game import IllegalMoveError
from sapper.core.room_log import Header, Occupant
from sapper.minesweeper import contest
from sapper.minesweeper import events as ev
from sapper.minesweeper.web.daily import boards
from sapper.minesweeper.web.daily.days import GAME
from sapper.records import results
from sapper.rooms import codes
from sapper.rooms.clock import now_ms
from sapper.rooms.match.events import MatchTerms
from sapper.rooms.new_room import NewRoom
from sapper.rooms.state import RoomState
from sapper.store import locks
from sapper.store.tables import daily_attempts


def find_or_start(connection: Connection, player: str, daily: boards.DailyBoard) -> str:
    """Returns the room's id. A deleted game can be played again only once its day is over."""
    sessions.require_reachable(connection, player)
    locks.player(connection, player)
    this, at_ms = {"player": player, **boards.key(daily.day, daily.level)}, now_ms()
    earlier = connection.execute(select(daily_attempts).filter_by(**this)).first()
    if earlier and earlier.room:
        return str(earlier.room)
    if earlier and at_ms < daily.ends_ms:
        raise IllegalMoveError(
            "You have had your attempt at this board, and deleted it with your history. "
            "There is a new board tomorrow.",
            "attempt_used",
        )
    room = _start_game(connection, player, daily, at_ms)
    if earlier:
        connection.execute(daily_attempts.update().filter_by(**this).values(room=room))
    else:
        row = {**this, "room": room, "begun_ms": at_ms, "ends_ms": daily.ends_ms}
        connection.execute(daily_attempts.insert(), row)
    return room


def _start_game(connection: Connection, player: str, daily: boards.DailyBoard, at_ms: int) -> str:
    terms = ev.Contest("daily", daily.day.isoformat(), at_ms, daily.ends_ms)
    events = contest.start(daily.board, terms, chance.new_secret())
    if at_ms >= daily.ends_ms:
        events.append(ev.Unranked("late"))
    header = Header(codes.new_id(), GAME, (Occupant(player),))
    start = NewRoom(header, events, at_ms, MatchTerms()).store(connection)
    state = RoomState(GAMES[GAME], header, [start]).game
    results.record(connection, header.id, state, None, at_ms)  # It is in the history from now on.
    return header.id
