"""What a finished game means to its player."""

from dataclasses import replace

from sapper.minesweeper import events as ev
from sapper.minesweeper.web.summary import summarise
from tests.records.test_results import after, begun, store, won
from tests.support.client import Client

MINUTE_MS = 60_000


def picked(db, room, *names, player="ada"):
    found = summarise(db, player, room)
    return tuple(found[name] for name in names)


def test_a_best_keeps_its_margin_after_later_games(db):
    times = (30, 28.2, 29, 28.2, 20)
    rooms = [store(db, "ada", won(seconds), at_ms) for at_ms, seconds in enumerate(times)]
    rooms.append(store(db, "ada", won(10, unranked=("pause",)), 9))
    assert [picked(db, room, "first_win", "new_best", "best_by_ms") for room in rooms] == [
        (True, False, None),
        (False, True, 1800),
        (False, False, None),
        (False, False, None),
        (False, True, 8200),
        (False, False, None),
    ]
    assert picked(db, rooms[1], "best") == ({"time_ms": 20_000, "game": rooms[4]},)


def test_only_the_game_that_stands_in_a_ranking_has_a_place(db):
    store(db, "bo", won(10))
    store(db, "cy", won(40))
    best, slower = store(db, "ada", won(20)), store(db, "ada", won(30))
    no_guess = store(db, "ada", won(50, setup=replace(won().setup, no_guess=True)))
    assert [picked(db, room, "ranking")[0] for room in (best, slower, no_guess)] == [
        {"place": 2, "category": "general", "with_imports": False},
        None,
        {"place": 1, "category": "no-guess", "with_imports": False},
    ]


def test_averages_are_of_earlier_wins_at_the_same_level(db):
    first = store(db, "ada", won(30), 1)
    store(db, "ada", won(5, "beginner"), 2)
    store(db, "ada", after(begun(), ev.Abandon()), 3)
    store(db, "ada", won(20), 4)
    last = store(db, "ada", won(90), 5)
    assert picked(db, first, "averages", "averaged_wins") == ({}, 0)
    averages, count = picked(db, last, "averages", "averaged_wins")
    assert (averages["time_ms"], count) == (25_000, 2)


def test_a_sitting_goes_back_to_the_last_long_break(db):
    store(db, "ada", won(5), 0)
    store(db, "ada", won(10), 31 * MINUTE_MS)
    store(db, "ada", won(7, "beginner"), 55 * MINUTE_MS)
    store(db, "ada", after(begun(), ev.Abandon()), 80 * MINUTE_MS)
    rooms = [store(db, "ada", won(it), 80 * MINUTE_MS + it) for it in (20, 30, 40, 50, 60, 70)]
    assert summarise(db, "ada", rooms[-2])["sitting"] == {
        "games": 7,
        "wins": 6,
        "best_ms": 10_000,
        "recent_mean_ms": 40_000,
        "win_times_ms": [10_000, 20_000, 30_000, 40_000, 50_000, 60_000],
    }


def test_only_its_player_gets_a_summary_and_only_at_the_end(server, client):
    room = client.create("minesweeper", size="expert")
    address = f"/api/games/{room}/summary"
    client.play(room, "open", square=[0, 0])
    assert client.http.get(address).json()["code"] == "game_not_over"
    client.play(room, "abandon")
    assert client.http.get(address).json()["sitting"]["games"] == 1
    assert Client(server).http.get(address).status_code == 404
