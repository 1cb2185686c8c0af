"""Revision 0007 leaves players' ids and names in the seats alone."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData

from sapper.store.database import Database
from sapper.store.driver import engines
from sapper.store.setup import schema, upgrade
from tests.support.server import connected

RELEASED = Path(__file__).with_name("0006.db")
LOG = "SELECT room, seq, events FROM log"
SEATS = "SELECT room, seat, player, name FROM seats"


def test_the_upgrade_changes_nothing_in_the_log_but_the_joinings(place, tmp_path):
    with closing(sqlite3.connect(shutil.copy(RELEASED, tmp_path / "old.db"))) as old:
        with engines.long_job(place) as target:
            upgrade.take_over(target)
            schema.migrate(target, "0006")
            (then := MetaData()).reflect(target)
            for name in ("rooms", "seats", "log"):
                rows = old.execute(f"SELECT * FROM {name}")
                columns = [column[0] for column in rows.description]
                values = [dict(zip(columns, row, strict=True)) for row in rows]
                target.execute(then.tables[name].insert(), values)
            target.commit()
        log, seats = set(old.execute(LOG)), set(old.execute(SEATS))
    Database(place).close()
    with connected(place) as new:
        new_log, new_seats = (set(map(tuple, new.exec_driver_sql(it))) for it in (LOG, SEATS))
    joinings = [(room, seq, *json.loads(text)) for room, seq, text in log - new_log]
    assert "李" in [event["name"] for _, _, event in joinings]
    assert new_log - log == {
        (room, seq, f'[{{"kind":"match.joined","seat":{event["seat"]}}}]')
        for room, seq, event in joinings
    }
    assert new_seats == seats
    assert {(room, it["seat"], it["player"], it["name"]) for room, _, it in joinings} <= seats
