import pytest

from tests.support.client import Client

HINTED = {"kind": "unranked", "reason": "hint"}


@pytest.fixture
def room(server, client):
    size = {"width": 5, "height": 5, "mines": 3}
    events = [
        {"kind": "started", **size, "first_click": "safe", "undo": True, "secret": "00"},
        {"kind": "dealt", "mines": [(2, 3), (3, 2), (4, 4)], "first": (0, 0)},
    ]
    room = server.plant("minesweeper", events, client.create("minesweeper")).rpartition("/")[2]
    client.play(room, "open", square=[0, 0])
    return room


def ask(client, room, kind):
    return client.http.post(f"/api/games/{room}/advice/{kind}")


@pytest.mark.parametrize("kind", ["hint", "chances"])
def test_help_is_stored_once_and_before_it_is_given(server, client, room, kind):
    for _ in range(2):
        assert ask(client, room, kind).status_code == 200
        assert server.events(room).count(HINTED) == 1


def test_a_verdict_is_free_but_the_safe_square_counts_as_a_hint(server, client, room):
    client.play(room, "open", square=[2, 3])
    assert ask(client, room, "verdict").json()["kind"] == "mistake"
    assert HINTED not in server.events(room)
    assert ask(client, room, "better_move").json()["steps"][0]["lights"]["safe"]
    assert HINTED in server.events(room)


def test_a_watcher_gets_advice_only_once_the_game_is_over(server, client, room):
    watcher = Client(server)
    assert ask(watcher, room, "hint").status_code == 409
    client.play(room, "open", square=[2, 3])
    assert ask(watcher, room, "better_move").status_code == 409
    client.play(room, "give_up")
    assert ask(watcher, room, "better_move").status_code == 200
    assert HINTED not in server.events(room)


def test_advice_that_cannot_be_given_is_refused_at_no_cost(server, client, room):
    assert "hint, chances" in ask(client, room, "fortune").json()["error"]
    assert ask(client, "nowhere", "hint").status_code == 404
    assert ask(client, room, "verdict").status_code == 409
    client.play(room, "pause")
    assert "paused" in ask(client, room, "hint").json()["error"]
    assert HINTED not in server.events(room)


def test_the_flags_coach_helps_against_the_computer_but_not_at_one_screen(client):
    alone = client.create("flags", [{}, {"computer": "easy"}])
    assert ask(client, alone, "hint").json()["move"].keys() == {"row", "col", "bomb"}
    shared = client.create("flags", [{}, {}])
    for kind in ("hint", "chances", "review"):
        assert ask(client, shared, kind).status_code == 409
    client.play(shared, "open", square=[3, 3])
    client.play(shared, "resign")
    assert len(ask(client, shared, "review").json()["steps"]) == 1
