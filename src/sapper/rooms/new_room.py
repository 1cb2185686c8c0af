"""A room as it is before its first move."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection

from sapper.core.room_log import Entry, Header
from sapper.rooms import codes
from sapper.rooms.match.events import Arranged, MatchTerms, to_stored
from sapper.rooms.match.state import Match
from sapper.store import locks
from sapper.store.queries import log


@dataclass(frozen=True, slots=True)
class NewRoom:
    header: Header
    events: Sequence[Any]
    """The game's first events."""
    at_ms: int
    terms: MatchTerms
    score: tuple[int, ...] = (0, 0)

    def store(self, connection: Connection) -> Entry:
        code = codes.new_code() if Match(self.header.seats).friends else None
        events = list(self.events)
        if code or any(self.score) or self.terms != MatchTerms():
            events.append(Arranged(**asdict(self.terms), code=code, score=self.score))
        start = Entry(0, self.at_ms, [to_stored(event) for event in events])
        log.create(connection, self.header, start, code)
        return start

    def store_as_rematch(self, connection: Connection, of: str) -> None:
        """Swaps the earlier room's seats as they are stored, since one may have changed hands."""
        locks.all_players_shared(connection)
        earlier = log.header(connection, of)
        assert earlier is not None
        replace(self, header=replace(self.header, seats=earlier.seats[::-1])).store(connection)
