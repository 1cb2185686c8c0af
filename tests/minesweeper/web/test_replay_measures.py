import json
import shutil
from pathlib import Path

from sapper.minesweeper.formats.replay import facts, read_file
from tests.support.client import Client
from tests.support.replays import WIN, rawvf
from tests.support.server import Server

LAYOUT = bytes([4, 3, 0, 2, 0, 0, 3, 2])


def upload(client, data):
    return client.http.post("/api/replays", content=data).raise_for_status().json()["id"]


def names_in(reader, room):
    """The replay's page, and the player in its exported file."""
    exported = reader.http.get(f"/minesweeper/{room}/export.evf").content
    page = reader.http.get(f"/minesweeper/{room}/replay").text
    return page, facts(read_file(exported))["player"]


def test_the_running_measures_wait_for_the_end_and_follow_the_steps_of_the_replay(client):
    room = upload(client, LAYOUT)
    address = f"/api/games/{room}/review/measures"
    for square in [0, 3], [0, 0]:  # The second is a mine, and could be taken back.
        client.play(room, "open", square=square)
        assert client.http.get(address).status_code == 409
    client.play(room, "undo")
    client.play(room, "open", square=[2, 0])

    running = client.http.get(address).json()
    steps = [dict(zip(running["names"], row, strict=True)) for row in running["steps"]]
    assert len(steps) == len(client.http.get(f"/api/games/{room}/replay").json()["steps"])
    assert [it["solved_bbbv"] for it in steps] == [0, 1, 1, 1, 2]
    assert [it["correctness"] for it in steps] == [None, 1, 0.5, 0.5, 0.6667]
    assert steps[-1].items() <= client.view(room)["statistics"].items()
    (row,) = client.http.get("/api/history.json").json()
    assert steps[-1].items() <= row.items()


def test_a_replay_and_its_file_name_their_player(client, server):
    room, reader = upload(client, LAYOUT), Client(server)
    for square in [0, 3], [2, 0]:
        client.play(room, "open", square=square)
    page, name = names_in(reader, room)
    assert (name, "Played by" in page) == ("", False)

    client.http.post("/api/account/name", json={"name": "<i>Zoë 李"}).raise_for_status()
    page, name = names_in(reader, room)
    assert (name, "Played by <bdi>&lt;i&gt;Zoë 李</bdi>" in page) == ("<i>Zoë 李", True)

    page, name = names_in(reader, upload(client, rawvf(*WIN, Player="Ada")))
    assert (name, "<bdi>Ada</bdi>" in page, "Zoë" in page) == ("Ada", True, False)


def test_a_released_game_has_every_measure_in_its_replay(tmp_path):
    stored = Path(__file__).parents[2] / "stored" / "0006.db"
    views = json.loads(stored.with_suffix(".json").read_text())
    finished = {room: view["statistics"] for room, view in views.items() if view.get("statistics")}
    server = Server(Path(shutil.copy(stored, tmp_path)))
    try:
        for room, then in finished.items():
            running = Client(server).http.get(f"/api/games/{room}/review/measures").json()
            last = dict(zip(running["names"], running["steps"][-1], strict=True))
            assert all(last[name] == then[name] for name in last.keys() & then.keys())
            assert last["zini"] > 0 < last["useful_clicks"]
    finally:
        server.kill()
    assert finished
