"""Revision 0007 keeps all that the records of revision 0006 said, on both databases."""

import json
import shutil
import sqlite3
from contextlib import closing
from itertools import permutations
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select, text

from sapper.accounts import guests
from sapper.catalog import GAMES
from sapper.core.scores import in_words
from sapper.records import history, rankings, results, tallies
from sapper.solver.errors import NO_LAYOUT_WORDING
from sapper.store import tables
from sapper.store.backup import back_up, restore
from sapper.store.database import Database
from sapper.store.setup import schema
from tests.stored.answers import read
from tests.support.client import Client
from tests.support.server import Server, connected
from tests.support.stores import contents

RELEASED = Path(__file__).parents[1] / "stored" / "0006.db"
CLAUSES = {
    "its layout came from a file": "file",
    "it has a custom size": "custom",
    "it starts with a guaranteed opening": "opening",
    "its layout has been played before": "restart",
    "a move was taken back": "undo",
    "it was paused": "pause",
    "a hint or the chances were shown": "hint",
    "it is unfinished": "unfinished",
    "it was left": "left",
    "it was lost": "lost",
    "its 3BV is under the level’s minimum of 30": "low_bbbv",
    "its file gives the mode as “this, that and {the other}”": "file_mode",
    "it was faster than a person can play": "too_fast",
    "games for two have no ranking": "two_players",
    "the host removed it": "removed",
    "someone else imported the same file first": "imported_earlier",
}
SENTENCES = {
    **{clause: [code] for clause, code in CLAUSES.items()},
    **{f"{a} and {b}": [CLAUSES[a], CLAUSES[b]] for a, b in permutations(CLAUSES, 2)},
    f"{', '.join(list(CLAUSES)[:-1])} and {list(CLAUSES)[-1]}": list(CLAUSES.values()),
    "it was paused and the {dog} ate it": ["other"],
}
REFUSALS = {
    "A no-guess board starts with an opening, and at row 2, column 13 the mines leave no room "
    "for one.": "no_room",
    "No 30×16/300 board that needs no guess was found in 3 seconds.": "timeout",
    "Not {today}.": "other",
}
LOSS = {"game": "minesweeper", "level": "classic", "no_guess": False, "outcome": "lost"}
LOSS |= {"finished_ms": 9, "time_ms": 8000, "bbbv": 20, "solved_bbbv": 10, "nf": False}
LOSS |= {"left_clicks": 11, "right_clicks": 2, "chords": 3, "unaided": False}


def as_released(place, tmp_path, add_rows=lambda insert: None):
    """Makes `place` a copy of the released database, still at its revision, with more rows."""
    with connected(Path(shutil.copy(RELEASED, tmp_path))) as source, connected(place) as target:
        schema.migrate(target, "0006")
        (then := MetaData()).reflect(source)

        def insert(table, **row):
            target.execute(then.tables[table].insert(), row)

        for table in then.sorted_tables:
            if table.name not in (schema.VERSION_TABLE.name, "roster"):
                for row in source.execute(select(table)).mappings():
                    insert(table.name, **row)
        add_rows(insert)


def add_result(insert, number, player, **changes):
    insert("rooms", id=f"r{number}", game="minesweeper", created_ms=0)
    insert("results", room=f"r{number}", player=player, begun_ms=number, **(LOSS | changes))


def test_every_sentence_becomes_codes_that_give_it_back(place, tmp_path):
    def add_rows(insert):
        for number, sentence in enumerate(SENTENCES):
            add_result(insert, number, "ada", unranked=sentence)
        for seq, sentence in enumerate(REFUSALS):
            events = json.dumps([{"kind": "deal_refused", "reason": sentence}])
            insert("log", room="r0", seq=seq, at_ms=0, version=1, events=events)

    as_released(place, tmp_path, add_rows)
    Database(place).close()
    with connected(place) as db:
        assert [row["unranked"] for row in history.export(db, "ada")] == list(SENTENCES)
        for number, codes in enumerate(SENTENCES.values()):
            assert [it["code"] for it in results.why_unranked(db, f"r{number}")] == codes
        stored = db.scalars(select(tables.log.c.events).filter_by(room="r0").order_by("seq"))
        reasons = [GAMES["minesweeper"].events.decode(*json.loads(it)).reason for it in stored]
    assert {in_words([it], NO_LAYOUT_WORDING): it["code"] for it in reasons} == REFUSALS


def test_bests_and_rankings_are_what_a_recount_gives(place, tmp_path):
    def add_rows(insert):
        win = {"outcome": "won", "unaided": True}
        add_result(insert, 1, "ada", **win, time_ms=8000, bbbv=10)
        add_result(insert, 2, "ada", **win, time_ms=9000, bbbv=10, nf=True)
        add_result(insert, 3, "ada", **win, time_ms=10_000, bbbv=40, solved_bbbv=40)
        add_result(insert, 4, "ada", **win, time_ms=5000, bbbv=10, no_guess=True)
        key = {"player": "ada", "level": "classic"}
        for no_guess, games, latest, bests in (
            (False, 3, 3, {"best_ms": 8000, "best_room": "r1", "best_rate": 4}),
            (True, 1, 4, {"best_ms": 5000, "best_room": "r4", "best_rate": 2}),
        ):
            row = dict.fromkeys(("played", "won", "streak", "longest_streak"), games) | bests
            row |= {"latest_ms": latest, "latest_room": f"r{latest}", "streak_at_stake": games - 1}
            row |= {} if no_guess else {"best_nf_ms": 9000, "best_nf_room": "r2"}
            insert("tallies", **key, game="minesweeper", no_guess=no_guess, drawn=0, **row)
        for board, time_ms, room in ("general", 8000, 1), ("nf", 9000, 2), ("no-guess", 5000, 4):
            row = {"board": board, "period": "all", "time_ms": time_ms, "room": f"r{room}"}
            for with_imports in (False, True):
                insert("standings", **key, **row, with_imports=with_imports, tiebreak=9)

    as_released(place, tmp_path, add_rows)
    Database(place).close()
    with connected(place) as db:
        while tallies.count_uncounted(db):
            pass
        tally, _no_guess = history.profile(db, "ada", 1).tallies
    assert (tally.played, tally.won, tally.streak, tally.mastery) == (3, 3, 3, 3)
    assert {name: best["value"] for name, best in tally.bests.items()} == {
        "time_ms": 8000,
        "nf_time_ms": 9000,
        "bbbv_per_second": 4,
        "efficiency": 2.5,
    }
    migrated = contents(place)
    with connected(place) as db:
        [first], _ = rankings.page(db, rankings.Choice("minesweeper", "classic", "nf"), None)
        assert (first.time_ms, first.games[0].room) == (9000, "r2")
        for player in {row.player for row in migrated["results"]}:
            results.recount(db, player)
    assert contents(place) == migrated


@pytest.mark.parametrize("way", ["upgraded", "restored"])
def test_the_export_holds_every_released_value(place, tmp_path, way):
    with closing(sqlite3.connect(f"{RELEASED.as_uri()}?immutable=1", uri=True)) as released:
        released.row_factory = sqlite3.Row
        query = "SELECT * FROM results WHERE player = ? ORDER BY begun_ms, room"
        before = [dict(row) for row in released.execute(query, ["0" * 32])]
    if way == "restored":
        restore(Path(shutil.copy(RELEASED, tmp_path)), place)
    else:
        as_released(place, tmp_path)
        Database(place).close()
    back_up(place, tmp_path / "copy.db")
    assert contents(tmp_path / "copy.db") == contents(place)
    with connected(place) as db:
        after = history.export(db, "0" * 32)
    assert ",".join(after[0]) == (
        "date,game,level,outcome,no_guess,nf,imported,ranked,unranked,time_ms,bbbv,solved_bbbv,"
        "left_clicks,right_clicks,chords,bbbv_per_second,efficiency,solved_share,estimated_ms,replay"
        ",day,variant,clicks,openings,islands,zini,zini_efficiency,useful_clicks,correctness,"
        "throughput,rqp,stnb"
    )
    for old, new in zip(before, after, strict=True):
        shared = old.keys() & new.keys()
        assert {name: new[name] for name in shared} == {name: old[name] for name in shared}


def test_a_released_player_finds_their_results_profile_and_ranking(place, tmp_path):
    """The file has no session and no ranked win, so these are added in the released format."""
    player, token = "0" * 32, guests.new_token()

    def add_rows(insert):
        insert("players", id=player, name="Zoë", name_key="zoë")
        insert("sessions", id=guests.hash_of(token), player=player)
        add_result(insert, 1, player, outcome="won", unaided=True, solved_bbbv=20)
        row = {"board": "general", "period": "all", "level": "classic", "with_imports": False}
        insert("standings", **row, player=player, time_ms=8000, tiebreak=9, room="r1")

    as_released(place, tmp_path, add_rows)
    with connected(place) as db:
        query = text("SELECT room FROM results WHERE player = :id ORDER BY begun_ms, room")
        rooms = db.scalars(query, {"id": player}).all()
    server = Server(place)
    try:
        client = Client(server)
        client.http.cookies.set("sapper", token)
        history = read(client, "/api/history.json")
        listed = [room for (room,) in reversed(read(client, "/games?restarts=1#games"))]
        # The release gave puzzles no result, so the solved one gains its own.
        games = zip(listed, history, strict=True)
        assert [room for room, it in games if it["game"] != "puzzles"] == rooms
        assert (len(rooms), len(history)) == (12, 13)
        assert read(client, "/rankings?level=classic#entries") == [["Zoë", "r1", "8.000"]]
        imported = ["6c8c3ukrdsn6", "1.000", "0/0", "6c8c3ukrdsn6", "1.000", *["6c8c3ukrdsn6"] * 2]
        assert sorted(read(client, "/profile#levels")) == [
            *[["0/1"]] * 3,
            ["0/2"],
            imported,
            ["r1", "8.000", "1/1", "r1", "r1"],
        ]
    finally:
        server.kill()
