import json
import re
import time

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sapper.core.grid import Grid
from tests.support.client import Client

FIRST = {"kind": "open", "square": [4, 4]}
AGAINST_COMPUTER = [{}, {"computer": "normal"}]


def flag(col):
    return {"kind": "mark", "square": [0, col], "mark": "F"}


def test_a_confirmed_move_survives_a_kill_and_counts_once_when_sent_again(client, server):
    room = client.create("minesweeper", size="16x16/99")
    with client.join(room) as line:
        assert line.play(FIRST, id="first")["type"] == "update"
        assert line.play(FIRST, id="first") == {"type": "repeat", "id": "first"}
        before = client.view(room)
        server.restart()
    with client.join(room) as line:
        assert line.snapshot["view"] == before
        assert line.play(FIRST, id="first")["type"] == "repeat"
    assert [event["kind"] for event in server.events(room)].count("clicked") == 1


def test_a_burst_is_played_in_order(client):
    room = client.create("minesweeper", size="expert")
    with client.join(room) as line:
        sent = [line.send(flag(col)) for col in range(30)]
        answers = [line.receive() for _ in sent]
    assert [(answer["id"], answer["seq"]) for answer in answers] == list(
        zip(sent, range(1, 31), strict=True)
    )


def test_no_mine_is_sent_while_the_game_can_go_on(client, server):
    """Two layouts that differ only in their covered mines give the very same messages."""
    heard = []
    for far_mine in ([7, 7], [8, 0]):
        setup = {"width": 9, "height": 9, "mines": 2, "first_click": "safe", "undo": True}
        events = [
            {"kind": "started", **setup, "secret": f"0{far_mine[0]}"},
            {"kind": "dealt", "mines": [[0, 0], far_mine], "first": [1, 1]},
        ]
        room = server.plant("minesweeper", events, client.create("minesweeper")).split("/")[-1]
        with client.join(room) as line, Client(server).join(room) as watcher:
            for square in ([1, 1], [0, 0]):
                line.play({"kind": "open", "square": square}, id=f"open{square[0]}")
            for kind in ("undo", "pause", "resume", "abandon"):
                assert line.play({"kind": kind}, id=kind)["type"] == "update"
            watched = [watcher.receive() for _ in range(6)]
        page = client.http.get(f"/minesweeper/{room}").text.replace(room, "")
        everything = json.dumps([line.heard, watched, client.view(room), page])
        heard.append(re.sub(r'_ms": \d+', "", everything))
    assert heard[0] == heard[1]


def test_a_whole_game_against_the_computer_shows_no_secret_before_its_end(client, server):
    room = client.create("minefield", AGAINST_COMPUTER, goal=2)
    with client.join(room) as line:
        line.await_turn()
        while not line.table["winner"]:
            steps = [
                {"kind": "step", "origin": move["origin"], "target": move["target"]}
                for move in line.table["moves"]
                if move["gains"]
            ]
            assert line.play(steps[-1] if steps else {"kind": "end_turn"})["type"] == "update"
            line.await_turn()
    stored = server.events(room)
    assert stored[0]["secret"] not in json.dumps(line.heard[:-1])
    shown = [event for message in line.heard[1:] for event in message["events"]]
    told = line.snapshot["view"]["log"] + shown
    assert [event["kind"] for event in told] == [event["kind"] for event in stored[1:]]


def test_the_computer_resumes_its_turn_and_its_workers_end_with_the_server(client, server):
    room = client.create("minefield", AGAINST_COMPUTER)
    with client.join(room) as line:
        line.await_turn()
        while line.table["position"]["turn"] == "south":
            line.play({"kind": "end_turn"})
        while not (workers := psutil.Process(server.process.pid).children()):
            time.sleep(0.01)
        interrupted = line.table["round"]
        server.restart()
    with client.join(room) as line:
        line.await_turn()
        assert line.table["round"] > interrupted or line.table["winner"]
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        ("[" * 5000, "not valid JSON"),
        ("[]", "JSON object"),
        ('{"id":"a"}', "command"),
        ('{"id":"computer:1","command":{}}', "An id has"),
        ('{"id":"\\ud800","command":{}}', "JSON"),
        ('{"id":"a","command":{"kind":"win"}}', "kind must be one of"),
        ('{"id":"a","command":{"kind":["open"]}}', "kind must be one of"),
        ('{"id":"a","command":{"kind":"open","square":[1]}}', "square"),
        ('{"id":"a","command":{"kind":"open","square":[true,"2"]}}', "square.0"),
        ('{"id":"a","command":{"kind":"open","square":[NaN,1]}}', "not valid JSON"),
        ('{"id":"a","command":{"kind":"open","square":[1,1],"at_ms":0}}', "no such field"),
        ('{"id":"a","command":{"kind":"open","square":[9,0]}}', "no row 10, column 1"),
        ('{"id":"a","command":{"kind":"undo"}}', "Only a move that hit a mine"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_a_bad_message_gets_its_cause_and_changes_nothing(client, text, cause):
    with client.join(client.create("minesweeper")) as line:
        line.socket.send(text)
        assert cause in line.receive()["reason"]
        assert line.play(FIRST)["seq"] == 1


def test_an_oversized_message_closes_the_socket(client):
    with client.join(client.create("minesweeper")) as line:
        line.socket.send(" " * 70_000)
        with pytest.raises(ConnectionClosed, match="1009"):
            line.receive()


def test_a_move_must_quote_the_current_turn(client):
    with client.join(client.create("minefield")) as line:
        turn, end = line.table["turn"], {"kind": "end_turn"}
        assert "turn number" in line.play(end, turn=None)["reason"]
        assert line.play(end, turn=turn)["type"] == "update"
        assert "moved on" in line.play(end, turn=turn)["reason"]


def test_a_stranger_can_watch_but_neither_move_nor_copy_the_game(client, server):
    room, stranger = client.create("minesweeper"), Client(server)
    stranger.http.get("/minesweeper")
    with stranger.join(room) as watcher, client.join(room) as line:
        assert "watching" in watcher.play(FIRST)["reason"]
        line.play(FIRST)
        assert "id" not in watcher.receive()
        assert "must end" in client.http.post(f"/api/games/{room}/again").json()["error"]
        line.play({"kind": "abandon"})
    assert stranger.http.post(f"/api/games/{room}/again").status_code == 409
    again = client.http.post(f"/api/games/{room}/again").json()["id"]
    assert server.mines(again) == server.mines(room)


def test_the_server_times_a_win(client, server):
    room = client.create("minesweeper", size="6x6/20")
    with client.join(room) as line:
        line.play(FIRST)
        for square in set(Grid(6, 6)) - server.mines(room):
            line.play({"kind": "open", "square": square})
    start, stop = (event["at_ms"] for event in server.events(room) if "at_ms" in event)
    assert (client.view(room)["status"], client.view(room)["elapsed_ms"]) == ("won", stop - start)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_site_cannot_open_a_socket(client, origin):
    room = client.create("minesweeper")
    with pytest.raises(InvalidStatus, match="403"), client.join(room, Origin=origin):
        pass


def test_a_socket_to_no_game_says_so(client):
    with pytest.raises(ConnectionClosed, match="4404"), client.join("aaaaaaaaaaaa"):
        pass
