"""A replay file as a finished room of the player who brought it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from sapper.accounts import sessions
from sapper.catalog import GAMES
from sapper.core.room_log import Entry, Header, Occupant
from sapper.records import results
from sapper.rooms import codes
from sapper.store import locks, tables
from sapper.store.queries import log, paths


@dataclass(frozen=True, slots=True)
class Import:
    game: str
    digest: str
    """The file's hash, by which a second upload of it is recognised."""
    entries: list[Entry]
    path: list[paths.Sample]
    end: object
    """The game's last state."""

    def store(self, connection: Connection, player: str) -> tuple[str, bool]:
        """The room's id, and whether it is new. A player's second copy leads to their first."""
        sessions.require_reachable(connection, player)
        locks.player(connection, player)
        known = tables.results.c
        same = known.player == player, known.digest == self.digest
        if room := connection.scalar(select(known.room).where(*same)):
            return room, False
        room = codes.new_id()
        first, *middle, last = self.entries
        log.create(connection, Header(room, self.game, (Occupant(player),)), first, None)
        log.extend(connection, room, middle)
        log.append(connection, room, last, finishes=True)
        paths.append(connection, room, self.path)
        result = GAMES[self.game].rules.result(self.end)
        results.record(connection, room, self.end, result, last.at_ms)
        return room, True
