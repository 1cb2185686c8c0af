"""Mastery, the line of personal bests, and what imports count for."""

import random
from dataclasses import replace

from sapper.minesweeper import events as ev
from sapper.records import history, results, tallies
from tests.records.test_results import after, begun, imported, store, won
from tests.store.test_records_migration import add_result, as_released
from tests.support.server import Server, connected


def tally_of(db):
    [tally] = history.profile(db, "ada", 1).tallies
    return tally


def file_of(seconds):
    return replace(imported(f"file {seconds}"), elapsed_ms=seconds * 1000)


def test_mastery_is_the_most_wins_in_100_games_running(db):
    lost, found = after(begun(), ev.Abandon()), {}
    for number in range(1, 106):
        store(db, "ada", won() if number in (1, 2, 100, 101, 103, 104) else lost, number)
        found[number] = tally_of(db).mastery
    assert [found[it] for it in (1, 99, 100, 101, 103, 104, 105)] == [1, 2, 3, 3, 3, 4, 4]
    running = tally_of(db)
    results.recount(db, "ada")
    assert tally_of(db) == running


def test_an_import_can_be_a_best_but_is_no_game_played(db):
    store(db, "ada", won(30), 1)
    store(db, "ada", after(begun(), ev.Abandon()), 2)
    room = store(db, "ada", file_of(20), 3)
    for _ in ("as counted", "as counted again"):
        it = tally_of(db)
        assert (it.played, it.won, it.streak, it.longest_streak, it.mastery) == (2, 1, 0, 1, 1)
        assert it.bests["time_ms"]["room"] == room
        results.recount(db, "ada")


def test_old_files_take_their_place_among_the_bests_with_no_recount(db, monkeypatch):
    store(db, "ada", won(25), 100)
    monkeypatch.delattr(tallies, "recount")
    files = list(enumerate((50, 60, 40, 45, 30, 35, 22, 28)))
    random.Random(1).shuffle(files)
    for at_ms, seconds in files:
        store(db, "ada", file_of(seconds), at_ms)
    line = tally_of(db).bests_in_turn("time_ms")
    assert [best["value"] / 1000 for best in line] == [50, 40, 30, 22]


def test_a_released_tally_loses_its_imports_when_the_server_starts(place, tmp_path):
    def add_rows(insert):
        win = {"outcome": "won", "unaided": True}
        add_result(insert, 1, "ada", **win)
        add_result(insert, 2, "ada")
        add_result(insert, 3, "ada", **win, time_ms=5000, digest="a")
        key = {"player": "ada", "game": "minesweeper", "level": "classic", "no_guess": False}
        counts = {"played": 3, "won": 2, "drawn": 0, "streak": 1, "longest_streak": 1}
        insert("tallies", **key, **counts, streak_at_stake=0, latest_ms=3, latest_room="r3")

    as_released(place, tmp_path, add_rows)
    Server(place).kill()
    with connected(place) as db:
        it = tally_of(db)
    assert (it.played, it.won, it.streak, it.mastery) == (2, 1, 0, 1)
    assert (it.bests["time_ms"]["room"], it.bests["efficiency"]["value"]) == ("r3", 0.625)
