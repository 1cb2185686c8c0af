"""A replay file as a finished room of the player who brought it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from sapper.catalog import GAMES
from sapper.game import Json
from sapper.layout import Layout
from sapper.minesweeper.formats.replay import facts, read_file
from sapper.minesweeper.state import State
from sapper.players import results
from sapper.rooms import codes
from sapper.rooms.match_events import to_stored
from sapper.store import locks, tables
from sapper.store.queries import log, paths

GAME = "minesweeper"


@dataclass(frozen=True, slots=True)
class Import:
    entries: list[log.Entry]
    path: list[paths.Sample]
    end: State

    def store(self, connection: Connection, player: str) -> tuple[str, bool]:
        """The room's id, and whether it is new. A player's second copy leads to their first."""
        assert self.end.imported is not None
        locks.against_reseating(connection)
        locks.player(connection, player)
        known = tables.results.c
        same = known.player == player, known.digest == self.end.imported.digest
        if room := connection.scalar(select(known.room).where(*same)):
            return room, False
        room = codes.new_id()
        first, *middle, last = self.entries
        log.create(connection, log.Header(room, GAME, (log.Occupant(player),)), first, None)
        log.extend(connection, room, middle)
        log.append(connection, room, last, finishes=True)
        paths.append(connection, room, self.path)
        results.record(connection, room, self.end, GAMES[GAME].rules.result(self.end), last.at_ms)
        return room, True


def prepare(data: bytes, now_ms: int) -> tuple[Json, Import | Layout]:
    """A file's facts, and its game dated to end now. It runs in a worker."""
    content = read_file(data)
    if isinstance(content, Layout):
        return facts(content), content
    content = content.ending_at(now_ms)
    entries = [
        log.Entry(seq, at_ms, [to_stored(event) for event in events], seat=0 if seq else None)
        for seq, (at_ms, events) in enumerate(content.steps)
    ]
    return facts(content), Import(entries, content.path, content.end)
