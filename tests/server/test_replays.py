import re
import time

import pytest

from sapper.server.gate.limits import BATCH_SAMPLES
from tests.browser.minesweeper.page import dealt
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


def test_a_replay_page_links_to_exactly_the_files_that_can_be_saved(server, client, begun):
    def played_on(room, step):
        return client.http.post(f"/api/games/{room}/review/play-on", json={"step": step}).json()[
            "id"
        ]

    flagged, untouched = client.create("minesweeper"), client.create("minesweeper")
    client.play(flagged, "mark", square=[8, 8], mark="F")
    client.play(flagged, "open", square=[0, 0])
    clock = [{"kind": "clock_started", "at_ms": 0}, {"kind": "opened", "runs": [[1, 2, "1"]]}]
    endless = server.plant("minesweeper", dealt() + clock, begun).rpartition("/")[2]
    for room in (begun, flagged, untouched, endless):
        client.play(room, "abandon")
    midway, from_flag, from_start = played_on(begun, 1), played_on(flagged, 1), played_on(begun, 0)
    client.play(from_flag, "open", square=[0, 0])
    for room in (midway, from_flag, from_start):
        client.play(room, "abandon")

    expected = dict.fromkeys((endless, midway, from_flag, from_start), ("mbf",))
    for room, kinds in {**expected, begun: ("evf", "mbf"), untouched: ()}.items():
        page = client.http.get(f"/minesweeper/{room}/replay").text
        assert tuple(re.findall(r"/export\.(\w+)", page)) == kinds
        for kind in ("evf", "mbf"):
            answer = client.http.get(f"/minesweeper/{room}/export.{kind}")
            assert answer.status_code == (200 if kind in kinds else 409)


@pytest.mark.parametrize("repeated", ["pause", "death"])
def test_a_replay_grows_with_the_changes_and_not_with_the_board(server, client, repeated):
    room = client.create("minesweeper", size="100x100/2000")
    client.play(room, "open", square=[0, 0])
    death = {"kind": "open", "square": min(server.mines(room))}
    pair = {"pause": [{"kind": "pause"}, {"kind": "resume"}], "death": [death, {"kind": "undo"}]}
    with client.join(room) as line:
        for command in [*pair[repeated] * 10, {"kind": "give_up"}]:
            assert line.play(command)["type"] == "update"
    replay = client.http.get(f"/api/games/{room}/replay").json()
    runs = [run for step in replay["steps"][2:-1] for it in step["events"] for run in it["runs"]]
    assert sum(len(marks) for _, _, marks in runs) == {"pause": 0, "death": 20}[repeated]


@pytest.mark.parametrize("game", ["minefield", "flags"])
def test_a_replay_runs_from_the_first_view_to_the_last(client, game):
    room = client.create(game)
    first = client.view(room)
    assert client.http.get(f"/{game}/{room}/replay").status_code == 409
    client.play(room, "resign")
    replay = client.http.get(f"/api/games/{room}/replay").json()
    assert replay["view"] == first
    assert replay["steps"][-1]["events"][-1]["table"].items() <= client.view(room).items()
    assert replay["result"]["reason"] == "resigned"
    assert client.http.get(f"/{game}/{room}/replay").status_code == 200
    assert client.http.get(f"/minesweeper/{room}/replay").status_code == 404
    assert client.http.get(f"/api/games/{room}/review").status_code == 404


def test_a_replay_is_the_same_packed_or_plain(client, begun):
    client.play(begun, "give_up")
    packed, plain = (
        client.http.get(f"/api/games/{begun}/replay", headers={"Accept-Encoding": encoding})
        for encoding in ("gzip", "identity")
    )
    assert [it.headers.get("content-encoding") for it in (packed, plain)] == ["gzip", None]
    assert packed.json() == plain.json()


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
