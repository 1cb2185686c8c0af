import pytest

from sapper.minesweeper.formats.recording import MAX_BYTES
from sapper.minesweeper.formats.replay import facts, read_file
from tests.support.client import Client
from tests.support.replays import WIN, rawvf

LAYOUT = bytes([4, 3, 0, 2, 0, 0, 3, 2])


def upload(client, data):
    return client.http.post("/api/replays", content=data).raise_for_status().json()


def test_a_replay_becomes_one_finished_game_of_its_uploader(client, server):
    first, second = (upload(client, rawvf(*WIN)) for _ in range(2))
    assert (first["id"], first["new"], second["new"]) == (second["id"], True, False)
    assert upload(Client(server), rawvf(*WIN))["id"] != first["id"]
    view = client.view(first["id"])
    assert (view["status"], view["elapsed_ms"]) == ("won", 1000)

    reel = client.http.get(f"/api/games/{first['id']}/replay").json()
    assert reel["yours"] == [0]
    assert reel["path"][-1] == [reel["steps"][-1]["at_ms"], 0.5, 2.5]
    exported = client.http.get(f"/minesweeper/{first['id']}/export.evf").content
    assert facts(read_file(exported))["seconds"] == 1


def test_a_layout_starts_an_unranked_game_that_is_exported_only_once_closed(client):
    room = upload(client, LAYOUT)["id"]

    def exports():
        return [client.http.get(f"/minesweeper/{room}/export.{kind}") for kind in ("evf", "mbf")]

    with client.join(room) as line:
        assert "its layout came from a file" in line.snapshot["view"]["unranked"]
        for square in ([0, 3], [0, 0]):  # The second is a mine, and could be taken back.
            line.play({"kind": "open", "square": square})
            assert [answer.status_code for answer in exports()] == [409, 409]
        line.play({"kind": "give_up"})
    game, layout = exports()
    assert (facts(read_file(game.content))["won"], layout.content) == (False, LAYOUT)
    assert f"sapper-{room}.evf" in game.headers["content-disposition"]


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (b"", 400, "The file is empty."),
        (rawvf(*WIN[:3]), 400, "cut off"),
        (b"\x99" * 99, 400, "export the game there as RAWVF"),
        (bytes(MAX_BYTES + 1), 413, "at most 4 MiB"),
    ],
    ids=["empty", "cut off", "encrypted", "oversized"],
)
def test_a_bad_upload_gets_a_sentence(client, data, status, cause):
    answer = client.http.post("/api/replays?name=a.mvr", content=data)
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True)
