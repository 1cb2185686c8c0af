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
    copy = upload(Client(server), rawvf(*WIN))["id"]
    assert client.http.get(f"/api/games/{copy}/ranking").json() == {
        "unranked": "someone else imported the same file first",
        "unranked_reasons": [{"code": "imported_earlier", "arguments": {}}],
    }
    view = client.view(first["id"])
    assert (view["status"], view["elapsed_ms"]) == ("won", 1000)

    reel = client.http.get(f"/api/games/{first['id']}/replay").json()
    assert reel["yours"] == [0]
    assert reel["path"][-1] == [reel["steps"][-1]["at_ms"], 0.5, 2.5]
    exported = client.http.get(f"/minesweeper/{first['id']}/export.evf").content
    assert facts(read_file(exported))["seconds"] == 1


def test_an_import_lost_on_its_first_click_restarts_at_a_safe_square(client):
    room = upload(client, rawvf("lc 0 0", "lr 0 0"))["id"]
    for path, body in (("again", {}), ("review/play-on", {"step": 0})):
        again = client.http.post(f"/api/games/{room}/{path}", json=body).json()["id"]
        assert client.view(again)["start_at"] == [0, 2]


def test_playing_on_from_the_middle_earns_no_win(client):
    room = upload(client, rawvf(*WIN))["id"]
    before = client.http.get("/api/history.json").json()
    practice = client.http.post(f"/api/games/{room}/review/play-on", json={"step": 1}).json()["id"]
    with client.join(practice) as line:
        line.play({"kind": "open", "square": [2, 0]})
    assert client.view(practice)["status"] == "won"
    assert client.http.get("/api/history.json").json() == before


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
