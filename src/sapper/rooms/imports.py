"""A replay file as a finished room of the player who brought it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from sapper.accounts import sessions
from sapper.core.game import Json
from sapper.core.room_log import Entry, Header, Occupant
from sapper.records.rows import StoredResult
from sapper.rooms import codes, watched
from sapper.store import locks
from sapper.store.queries import log, paths
from sapper.store.tables import results


@dataclass(frozen=True, slots=True)
class Import:
    game: str
    digest: str
    """The file's hash, by which a second upload of it is recognised."""
    first: Entry
    middle: list[Json]
    """The entries between the first and the last, from `log.encode`."""
    last: Entry
    path: paths.Batch | None
    result: StoredResult | None
    """Its room and player are filled in when it is claimed. None if it must never count."""

    def store(
        self, connection: Connection, player: str, *, claim: bool = True
    ) -> tuple[str, bool, bool]:
        """The room's id, whether the call added anything, and whether it is in the history.

        A player's second copy of a file leads to their first.
        """
        sessions.require_reachable(connection, player)
        locks.player(connection, player)
        # The player is compared here, or SQLite might search their whole history by its index.
        same_file = select(results.c.player, results.c.room).filter_by(digest=self.digest)
        if room := dict(connection.execute(same_file).all()).get(player):
            return room, False, True
        earlier = watched.find(connection, player, self.digest)
        room = earlier or self._create_room(connection, player)
        now_ms = self.last.at_ms
        if earlier:
            watched.renew(connection, room, now_ms)
        else:
            watched.add(connection, room, self.digest, self.result, now_ms)
        claimed = bool(claim and self.result and watched.claim(connection, player, [room]))
        return room, claimed or not earlier, claimed

    def _create_room(self, connection: Connection, player: str) -> str:
        room = codes.new_id()
        log.create(connection, Header(room, self.game, (Occupant(player),)), self.first, None)
        log.append_encoded(connection, room, self.middle)
        log.append(connection, room, self.last, finishes=True)
        if self.path:
            paths.add(connection, room, self.path)
        return room
