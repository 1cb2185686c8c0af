"""Starting a game over the socket of the one before it."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client

OPEN = {"kind": "open", "square": [4, 4]}
EXPERT = {"size": "expert"}


def ask(line, kind="next", key="k1", **parts):
    line.socket.send(json.dumps({"type": kind, "id": key, **parts}))


def kinds(server, room):
    return [event["kind"] for event in server.events(room)]


def test_commands_reach_the_game_on_their_own_side_of_the_request(client, server):
    old = client.create("minesweeper")
    with client.join(old) as line:
        line.send({"kind": "abandon"})
        ask(line, options=EXPERT)
        line.play(OPEN)
        *_, started, snapshot, update = line.heard
        new = started["game"]["id"]
        assert (started["type"], started["game"]["address"]) == ("started", f"/minesweeper/{new}")
        assert (snapshot["view"]["width"], snapshot["yours"], update["seq"]) == (30, [0], 1)
    assert ("ended" in kinds(server, old), "dealt" in kinds(server, old)) == (True, False)
    assert server.mines(new)


def test_the_old_game_is_no_longer_heard(client):
    old = client.create("minesweeper")
    with client.join(old) as line:
        ask(line)
        line.answer("k1")
        client.play(old, **OPEN)
        line.socket.send('{"type": "ping"}')
        assert [line.receive()["type"] for _ in range(2)] == ["snapshot", "pong"]


def test_again_keeps_the_layout(client, server):
    old = client.create("minesweeper", **EXPERT)
    with client.join(old) as line:
        line.play(OPEN)
        line.send({"kind": "abandon"})
        ask(line, "again")
        assert server.mines(line.answer("k1")["game"]["id"]) == server.mines(old)


def test_a_key_makes_one_game_for_each_player_even_across_a_restart(client, server):
    def over_http(player):
        player.create("minesweeper")
        body, headers = {"game": "minesweeper"}, {"Idempotency-Key": "k1"}
        return player.http.post("/api/games", json=body, headers=headers).json()

    with client.join(client.create("minesweeper")) as line:
        ask(line)
        game = line.answer("k1")["game"]
    assert over_http(client) == game
    server.restart()
    assert over_http(client) == game
    assert over_http(Client(server)) != game
    assert kinds(server, game["id"]) == ["started"]


@pytest.mark.parametrize(
    ("game", "parts", "code"),
    [
        ("minesweeper", {"options": {"size": "huge"}}, "malformed"),
        ("minesweeper", {"key": "no spaces"}, "malformed"),
        ("minesweeper", {"kind": "again", "options": EXPERT}, "malformed"),
        ("minesweeper", {"kind": "again"}, "game_not_over"),
        ("flags", {}, "malformed"),
    ],
)
def test_no_command_behind_a_refused_request_is_played(client, server, game, parts, code):
    old = client.create(game)
    before = server.events(old)
    with client.join(old) as line:
        ask(line, **parts)
        with suppress(ConnectionClosed):
            line.send(OPEN)
        assert line.receive()["code"] == code
        with pytest.raises(ConnectionClosed, match="4409"):
            line.receive()
    assert server.events(old) == before


def test_a_visitor_without_a_cookie_is_sent_to_http(client, server):
    with Client(server).join(client.create("minesweeper")) as line:
        ask(line)
        assert line.receive()["code"] == "no_cookie"
