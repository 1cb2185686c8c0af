"""The races that the lobby shows."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection, Select, select

from sapper.minesweeper.race import rules
from sapper.minesweeper.race.messages import RaceStatus
from sapper.minesweeper.sizes import Size, parse_size
from sapper.minesweeper.web.race import store
from sapper.minesweeper.web.race.store import StoredRace
from sapper.store.errors import NoSuchRoomError
from sapper.store.tables import rooms, seats

CANDIDATES = 20
"""The most races whose logs one query reads."""
OWN_FOR_MS = 24 * 3600 * 1000
"""A race that was never finished is offered to its racers for this long."""

_LATEST = (
    select(rooms.c.id)
    .where(rooms.c.game == store.RACE, rooms.c.finished_ms.is_(None))
    .order_by(rooms.c.created_ms.desc())
    .limit(CANDIDATES)
)


@dataclass(frozen=True, slots=True)
class RaceSummary:
    address: str
    host: str | None
    size: Size
    racers: int
    status: RaceStatus
    round: int
    rounds: int


def joinable(connection: Connection, player: str | None, now_ms: int) -> list[RaceSummary]:
    """The listed races whose host is there, and which this player could join now. Newest first."""
    return [
        _summary(race, now_ms)
        for race in _load(connection, _LATEST.where(rooms.c.listed_until_ms > now_ms))
        if _is_open(race, now_ms) and not _is_in(race, player) and not race.state.is_removed(player)
    ]


def own(connection: Connection, player: str | None, now_ms: int) -> list[RaceSummary]:
    """The unfinished races that the player hosts or races in. Newest first."""
    if player is None:
        return []
    seated = select(seats.c.room).filter_by(player=player)
    query = _LATEST.where(rooms.c.id.in_(seated), rooms.c.created_ms > now_ms - OWN_FOR_MS)
    return [_summary(race, now_ms) for race in _load(connection, query) if _is_in(race, player)]


def _load(connection: Connection, ids: Select[str]) -> Iterator[StoredRace]:
    for race_id in connection.scalars(ids).all():
        with suppress(NoSuchRoomError):  # It was deleted after the query.
            yield store.load(connection, race_id)


def _is_open(race: StoredRace, now_ms: int) -> bool:
    state = race.state
    has_room = len(state.racers) < rules.MAX_RACERS and len(state.rounds) < state.terms.rounds
    admits = state.listed and not state.locked and not state.terms.ghost
    return has_room and admits and not race.host_away(now_ms)


def _is_in(race: StoredRace, player: str | None) -> bool:
    return race.state.is_host(player) or race.state.racer_of(player) is not None


def _summary(race: StoredRace, now_ms: int) -> RaceSummary:
    state = race.state
    return RaceSummary(
        race.address,
        state.seats[state.host].name,
        parse_size(state.terms.size),
        len(state.racers),
        state.status(now_ms),
        len(state.rounds),
        state.terms.rounds,
    )
