"""The commands that change who is in a race. Each runs inside one transaction."""

from dataclasses import replace

from sqlalchemy import Connection

from sapper.accounts import sessions
from sapper.core.game import IllegalMoveError, Seat
from sapper.core.room_log import Occupant
from sapper.minesweeper.race import events as ev
from sapper.minesweeper.race import rules
from sapper.minesweeper.race.messages import RaceLink
from sapper.minesweeper.race.rules import Change
from sapper.minesweeper.web.race import racer_names, store
from sapper.minesweeper.web.race.store import StoredRace
from sapper.rooms.clock import now_ms


def create(connection: Connection, start: Change, player: str) -> RaceLink:
    sessions.require_reachable(connection, player)
    return _link(connection, store.create(connection, start))


def join(connection: Connection, race_id: str, who: Occupant, typed: str | None) -> None:
    """With no typed name, they keep the one that they had here, or else take their own."""

    def decide(race: StoredRace) -> Change:
        assert who.player is not None
        sessions.require_reachable(connection, who.player)
        change, seats = rules.join(race.state, who), race.state.seats
        for seat in change.seats:
            racer_names.require_free(race.state, typed, seat)
            earlier = seats[seat].name if seat < len(seats) else None
            change.seats[seat] = replace(who, name=typed or earlier or who.name)
        return change

    store.update(connection, race_id, decide)


def leave(connection: Connection, race_id: str, player: str | None) -> None:
    def decide(race: StoredRace) -> Change:
        change = rules.leave(race.state, player)
        for event in change.events:
            if isinstance(event, ev.HostChanged):
                store.note_host(connection, race_id, event.seat)
        return change

    store.update(connection, race_id, decide)


def rename(
    connection: Connection, race_id: str, player: str | None, seat: Seat, name: str | None
) -> None:
    def decide(race: StoredRace) -> Change:
        change = rules.rename(race.state, player, seat, name)
        racer_names.require_free(race.state, name, seat)
        return change

    store.update(connection, race_id, decide)


def again(connection: Connection, race_id: str, player: str | None) -> RaceLink:
    """Asking twice leads to the same new race."""

    def decide(race: StoredRace) -> Change:
        if race.state.next_race:
            return Change()
        rules.require_leader(race.state, player, race.host_away(now_ms()))
        if not race.state.over:
            raise IllegalMoveError(
                "This race must end before it can be run again.", "race_not_over"
            )
        assert player is not None
        return Change([ev.Continued(store.create(connection, rules.repeat(race.state, player)))])

    store.update(connection, race_id, decide)
    next_race = store.load(connection, race_id).state.next_race
    assert next_race is not None
    return _link(connection, next_race)


def _link(connection: Connection, race_id: str) -> RaceLink:
    code = store.code_of(connection, race_id)
    return {"id": race_id, "address": f"/{store.RACE}/{race_id}", "code": code}
