"""Revision 0007 leaves players' ids and names in the seats alone."""

import json

from sqlalchemy import text

from sapper.store.database import Database
from tests.store.test_records_migration import as_released
from tests.support.server import connected

LOG = "SELECT room, seq, events FROM log WHERE events LIKE '%match.%'"
SEATS = "SELECT room, seat, player, name FROM seats"


def read(place):
    with connected(place) as connection:
        return [set(map(tuple, connection.execute(text(query)))) for query in (LOG, SEATS)]


def test_the_upgrade_changes_no_event_of_a_match_but_the_joinings(place, tmp_path):
    as_released(place, tmp_path)
    log, seats = read(place)
    Database(place).close()
    new_log, new_seats = read(place)
    joinings = [(room, seq, *json.loads(events)) for room, seq, events in log - new_log]
    assert "李" in [event["name"] for _, _, event in joinings]
    assert new_log - log == {
        (room, seq, f'[{{"kind":"match.joined","seat":{event["seat"]}}}]')
        for room, seq, event in joinings
    }
    assert new_seats == seats
    assert {(room, it["seat"], it["player"], it["name"]) for room, _, it in joinings} <= seats
