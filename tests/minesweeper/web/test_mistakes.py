"""A player's weakest patterns and missed positions, on a running server."""

import pytest

from sapper.minesweeper.web.school import studied_games
from tests.browser.minesweeper.page import dealt
from tests.support.client import Client
from tests.support.daily import Clock, win
from tests.support.replays import WIN, rawvf

API = "/api/learn/mistakes"
MINE, SAFE = [2, 3], [2, 4]


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def server(clock, tmp_path_factory):
    running = clock.serve(tmp_path_factory.mktemp("school") / "sapper.db")
    yield running
    running.kill()


def lose(client, flags=()):
    address = client.server.plant("minesweeper", dealt(), client.create("minesweeper"))
    with client.join(address.rpartition("/")[2]) as line:
        line.play({"kind": "open", "square": [0, 0]})
        for square in flags:
            line.play({"kind": "mark", "square": square, "mark": "F"})
        line.play({"kind": "open", "square": MINE})
        line.play({"kind": "give_up"})


def studied(client):
    while True:
        found = client.http.post("/api/learn/weaknesses").raise_for_status().json()
        if not found["unstudied"]:
            return found


def dig(client, mistake, square):
    body = {"id": mistake["id"], "clicks": [{"kind": "dig", "square": square}]}
    return client.http.post(f"{API}/click", json=body).json()


def test_a_missed_position_returns_until_it_is_solved_without_help(server, client, clock):
    assert studied(client) == {"games": 0, "unstudied": 0, "patterns": [], "due": 0}
    lose(client, flags=[[3, 2], [4, 4], [3, 3]])
    found = studied(client)
    assert (found["games"], found["due"], found["patterns"][0]["errors"]) == (1, 1, 1)
    mistake = client.http.get(API).json()["next"]
    assert mistake["position"]["rows"] == ["00000", "00111", "012HH", "01FHH", "01HHH"]
    assert dig(Client(server), mistake, SAFE)["code"] == "no_such_mistake"

    def ask_to_be_shown():
        assert client.http.post(f"{API}/show", json={"id": mistake["id"]}).json()["lights"]["safe"]

    for slip in (ask_to_be_shown, lambda: dig(client, mistake, MINE)):
        slip()
        assert dig(client, mistake, SAFE)["returns"]
        assert client.http.get(API).json()["next"] is None
        clock.next_day()
    assert not dig(client, mistake, SAFE)["returns"]
    assert studied(client) == found | {"due": 0}
    assert client.http.get(API).json() == {"next": None, "due": 0, "returns_in_ms": None}


def test_only_the_latest_games_are_kept(client):
    lose(client)
    studied(client)
    for _ in range(studied_games.RECENT_GAMES):
        lose(client)
    assert studied(client)["games"] == studied_games.RECENT_GAMES
    kept = client.http.get("/api/progress.json").json()["games"]["minesweeper"]
    assert len(kept) == studied_games.RECENT_GAMES + 1  # They all have the same mistake.


def test_an_import_is_never_studied_and_a_daily_board_only_after_its_day(client, clock):
    client.http.post("/api/replays", content=rawvf(*WIN)).raise_for_status()
    room = win(client, clock, 30)
    studied(client)
    assert client.http.get("/api/progress.json").json() == {"games": {}}
    clock.next_day()
    studied(client)
    kept = client.http.get("/api/progress.json").json()["games"]["minesweeper"]
    assert [key for key in kept if key.startswith("patterns:")] == [f"patterns:{room}"]
