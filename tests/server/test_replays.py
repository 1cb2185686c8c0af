import time

import pytest

from sapper.server.gate.limits import BATCH_SAMPLES
from tests.support.client import Client


@pytest.fixture
def begun(server, client):
    room = client.create("minesweeper", size="expert")
    client.play(room, "open", square=[0, 0])
    return room


def doors(client, room):
    api = f"/api/games/{room}"
    return [
        client.http.get(f"/minesweeper/{room}/replay"),
        client.http.get(f"{api}/replay"),
        client.http.get(f"{api}/review"),
        client.http.post(f"{api}/review/chances", json={"step": 1}),
        client.http.post(f"{api}/review/play-on", json={"step": 1}),
    ]


def test_nothing_is_served_while_a_fatal_move_can_be_taken_back(server, client, begun):
    client.play(begun, "open", square=min(server.mines(begun)))
    for answer in doors(client, begun):
        assert answer.status_code == 409
        assert "over for good" in answer.text
    client.play(begun, "give_up")
    stranger = Client(server)
    answers = doors(stranger, begun)
    assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 201]
    with stranger.join(answers[-1].json()["id"]) as line:
        assert line.snapshot["yours"] == [0]
        assert line.snapshot["view"]["status"] == "playing"
        assert line.snapshot["view"]["unranked"]


def test_the_replay_of_an_abandoned_game_shows_no_more_than_the_game_did(client, begun):
    client.play(begun, "abandon")
    text = client.http.get(f"/api/games/{begun}/replay").text
    assert "*" not in text
    assert "secret" not in text
    for step in (-1, 3, "1"):
        asked = client.http.post(f"/api/games/{begun}/review/chances", json={"step": step})
        assert asked.status_code == 400


@pytest.mark.parametrize("game", ["minefield", "flags"])
def test_a_replay_runs_from_the_first_view_to_the_last(client, game):
    room = client.create(game)
    first = client.view(room)
    assert client.http.get(f"/{game}/{room}/replay").status_code == 409
    client.play(room, "resign")
    reel = client.http.get(f"/api/games/{room}/replay").json()
    assert reel["view"] == first
    assert reel["steps"][-1]["events"][-1]["table"].items() <= client.view(room).items()
    assert reel["result"]["reason"] == "resigned"
    assert client.http.get(f"/{game}/{room}/replay").status_code == 200
    assert client.http.get(f"/minesweeper/{room}/replay").status_code == 404
    assert client.http.get(f"/api/games/{room}/review").status_code == 404


def test_a_path_takes_only_its_own_players_fresh_and_bounded_samples(server, client, begun):
    def send(who, samples):
        return who.http.post(f"/api/games/{begun}/path", json={"samples": samples}).status_code

    now = int(time.time() * 1000)
    assert send(client, [[now + 20, 2, 3.5], [5, 1, 1], [10**30, 1, 1]]) == 200
    assert send(client, [[now, 0.5, 0.25]]) == 200
    assert send(Client(server), [[now, 1, 1]]) == 409
    for bad in (
        [[now, 1, 1]] * (BATCH_SAMPLES + 1),
        [[now, 1e9, 1]],
        [[now, 1]],
        [["x", 1, 1]],
        None,
    ):
        assert send(client, bad) == 400
    client.play(begun, "abandon")
    path = client.http.get(f"/api/games/{begun}/replay").json()["path"]
    assert path == [[now, 0.5, 0.25], [now + 20, 2, 3.5]]
