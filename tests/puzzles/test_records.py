"""Solved puzzles in the history, the profile and the export."""

import csv
import io
import shutil
from datetime import date
from pathlib import Path

import pytest
from sqlalchemy import select

from sapper.catalog import GAMES
from sapper.core.game import Result
from sapper.core.room_log import Entry, Header, Occupant
from sapper.puzzles import events as ev
from sapper.puzzles import rules
from sapper.puzzles.state import apply, begin
from sapper.records import history, results
from sapper.rooms import codes
from sapper.store import tables
from sapper.store.backup import restore
from sapper.store.queries import log
from tests.support.server import Server, connected

PUZZLES = GAMES["puzzles"]
RECORDED_PLAYER = "0" * 32


def record(db, state, at_ms):
    room = codes.new_id()
    log.create(db, Header(room, "puzzles", (Occupant("ada"),)), Entry(0, at_ms, []), None)
    results.record(db, room, state, Result(0) if state.solved else None, at_ms)


def test_only_a_solved_puzzle_is_exported_and_a_daily_one_has_its_date(db):
    daily = begin(rules.start_daily(ev.Daily("lights", date(2026, 3, 9))))
    loaded = begin(rules.start_loaded("6x6:h4g2b0g1h")[0])
    for at_ms, state in enumerate((daily, apply(daily, ev.Solved()), apply(loaded, ev.Solved()))):
        record(db, state, at_ms)
    head, *rows = csv.reader(io.StringIO(history.as_csv(history.export(db, "ada"))))
    assert head.index("day") > head.index("replay")
    assert [(*row[1:4], row[head.index("ranked")], row[head.index("day")]) for row in rows] == [
        ("puzzles", "lights 10x10 medium", "won", "False", "2026-03-09"),
        ("puzzles", "lights 6x6 loaded", "won", "False", ""),
    ]
    assert db.scalar(select(tables.standings)) is None


@pytest.mark.parametrize("kind", ["mines", "lights"])
def test_the_calendar_finds_a_daily_puzzle_by_its_level(kind):
    day = date(2026, 3, 9)
    score = PUZZLES.score(apply(begin(rules.start_daily(ev.Daily(kind, day))), ev.Solved()))
    [daily] = [it for it in PUZZLES.dailies if it.level == score.level]
    assert (score.variant, score.measures) == ("daily", {"day": 20260309})
    assert daily.address(day) == f"/puzzles?daily={kind}&day=2026-03-09"


@pytest.mark.parametrize(
    ("release", "levels"),
    [
        ("0005-puzzles", ["mines 5x5 easy", "lights 5x5 easy"]),
        ("0006", ["mines 5x5 easy"]),
    ],
)
def test_puzzles_solved_in_an_earlier_release_enter_the_history(tmp_path, place, release, levels):
    recorded = Path(__file__).parents[1] / "stored" / f"{release}.db"
    restore(shutil.copy(recorded, tmp_path / "old.db"), place)
    Server(place).kill()
    with connected(place) as db:
        rows = history.export(db, RECORDED_PLAYER)
        tallies = history.profile(db, RECORDED_PLAYER, 1).tallies
    assert [row["level"] for row in rows if row["game"] == "puzzles"] == levels
    assert {it.level: it.won for it in tallies if it.game == "puzzles"} == dict.fromkeys(levels, 1)
