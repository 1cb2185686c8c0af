import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from sapper.minesweeper.listing import REPLAY_BYTES
from sapper.server.gate import limits
from tests.support.client import Client
from tests.support.replays import WIN, rawvf
from tests.support.server import Server
from tests.support.wire import flag, raw, upgrade

FIRST = {"kind": "open", "square": [4, 4]}
SMALL = (
    "from sapper.server.gate import limits as it; import runpy; "
    "it.GAME_MOVES, it.BODY_SECONDS, it.STALL_SECONDS, it.FLOOD_MESSAGES = 3, 0.3, 1, 20; "
    "it.NEW_GAMES = it.Rate(it.NEW_GAMES.refusal, (3, 1), (6, 1)); "
    "it.QUESTIONS = it.Concurrency(it.QUESTIONS.refusals, 0, 0, 0); "
    "runpy.run_module('sapper', run_name='__main__')"
)


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("limits") / "sapper.db", "--trust-proxy", "127.0.0.1")
    yield running
    running.kill()


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """A server on which the slowest limits are soon met."""
    file, program = tmp_path_factory.mktemp("strict") / "sapper.db", (sys.executable, "-c", SMALL)
    running = Server(file, "--trust-proxy", "127.0.0.1", program=program)
    yield running
    running.kill()


def test_a_class_behind_one_address_meets_no_limit(proxied):
    school, teacher = {"X-Forwarded-For": "192.0.2.30"}, Client(proxied)
    shown = teacher.create("flags", [{}, {"friend": True}])
    code = teacher.http.get(f"/api/games/{shown}/invitation").json()["code"]

    def lesson(number):
        pupil = Client(proxied)
        pupil.http.headers.update(school)
        for typed, status in (("2222-2222", 404), (code, 303)):
            assert pupil.http.get("/join", params={"code": typed}).status_code == status
        *_, room = [pupil.create("minesweeper", size="16x16/99") for _ in range(5)]
        with pupil.join(room, **school) as line, pupil.join(room, **school):
            sent = [line.send(flag(turn)) for turn in range(20)] + [line.send(FIRST)]
            assert {line.answer(it)["type"] for it in sent} == {"update"}
            pupil.http.post(f"/api/games/{room}/advice/hint").raise_for_status()
        pupil.http.post("/api/replays", content=rawvf(*WIN, Player=number)).raise_for_status()

    with ThreadPoolExecutor(30) as pupils:
        list(pupils.map(lesson, range(30)))


def test_wrong_passwords_from_one_ipv6_network_count_together(proxied):
    http, guess = Client(proxied).http, {"name": "Nobody", "password": "a wrong one"}

    def sign_in(address):
        headers = {"X-Forwarded-For": address}
        return http.post("/api/account/sign-in", json=guess, headers=headers).status_code

    assert [sign_in(f"2001:db8::{number}") for number in range(11)] == [403] * 10 + [429]
    assert sign_in("2001:db8:0:1::1") == 403


def test_a_long_backlog_and_fifty_files_are_all_taken(client):
    with client.join(client.create("minesweeper")) as line:
        for number in range(limits.INBOX_MESSAGES + 200):
            last = line.send(flag(number))
        assert line.answer(last)["seq"] == limits.INBOX_MESSAGES + 200
    for number in range(50):
        client.http.post("/api/replays", content=rawvf(*WIN, Player=number)).raise_for_status()


@pytest.mark.parametrize("path", ["/api/games", "/api/account/sign-out", "/api/replays", "/"])
def test_a_body_is_cut_short_on_every_route_even_if_it_is_chunked(client, path):
    too_much = (REPLAY_BYTES if path == "/api/replays" else limits.MESSAGE_BYTES) + 1
    for content in (bytes(too_much), iter([bytes(too_much - 1), b" ", bytes(too_much)])):
        answer = client.http.post(path, content=content)
        assert (answer.status_code, "at most" in answer.text) == (413, True)


def test_a_body_that_never_comes_is_given_up(strict):
    with raw(strict, "POST /api/games HTTP/1.1\r\nContent-Length: 10") as connection:
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 408")


def test_one_socket_too_many_is_told_why_and_a_closed_one_makes_room(client):
    room = client.create("minesweeper")
    with ExitStack() as tabs:
        lines = [tabs.enter_context(client.join(room)) for _ in range(limits.SOCKETS.player)]
        with pytest.raises(ConnectionClosed, match=r"4429.*too many open games"):
            client.view(room)
        assert Client(client.server).view(room)
        assert lines[0].play(FIRST)["type"] == "update"
    assert client.view(room)


def test_a_pile_of_new_games_is_refused_by_cookie_or_else_by_address(strict):
    def pile(client, **headers):
        def create(_):
            return client.http.post("/api/games", json={"game": "flags"}, headers=headers)

        with ThreadPoolExecutor(16) as threads:
            return [it for it in threads.map(create, range(16)) if it.status_code != 201]

    keeper = Client(strict)
    keeper.create("flags")
    shedder = {"X-Forwarded-For": "192.0.2.1", "Cookie": "sapper=none"}
    for refusal, *_ in (pile(keeper), pile(Client(strict), **shedder)):
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, "2")
        assert "too many new games" in refusal.json()["error"]
    assert not pile(Client(strict), Cookie="sapper=none")


def test_a_pile_of_new_games_over_sockets_is_refused_too(strict):
    client = Client(strict)
    room = client.create("minesweeper")
    with ExitStack() as sockets:
        lines = [sockets.enter_context(client.join(room)) for _ in range(12)]
        for key, line in enumerate(lines):
            line.socket.send(json.dumps({"type": "next", "id": str(key)}))
        answers = [line.receive() for line in lines]
    assert {it.get("code", it["type"]) for it in answers} == {"started", "too_many"}


def test_every_route_that_uses_a_worker_is_counted(strict):
    client = Client(strict)
    room = client.create("minesweeper")
    for route in (
        f"POST /api/games/{room}/advice/hint",
        f"GET /api/games/{room}/replay",
        f"GET /api/games/{room}/review",
        f"POST /api/games/{room}/review/chances",
        f"POST /api/games/{room}/review/play-on",
        f"POST /api/games/{room}/review/try-again",
        f"POST /api/games/{room}/review/try",
        f"GET /minesweeper/{room}/export.evf",
        "POST /api/minesweeper/analysis",
        "POST /api/minesweeper/demonstration",
        "GET /puzzles/booklet.pdf",
        "POST /api/puzzles/load",
        "POST /api/recognise",
        "POST /api/replays",
    ):
        answer = Client(strict).http.request(*route.split(), headers={"Accept": "application/json"})
        assert "too many questions" in answer.json()["error"], route


def test_a_game_at_its_limit_of_moves_can_still_be_ended(strict):
    client = Client(strict)
    with client.join(client.create("minesweeper", size="16x16/99")) as line:
        assert [line.play(it)["seq"] for it in (flag(0), flag(1), FIRST)] == [1, 2, 3]
        assert "at most 3 moves" in line.play(flag(0))["reason"]
        assert line.play({"kind": "give_up"})["type"] == "update"


def test_a_flood_is_closed_with_its_reason(strict):
    client = Client(strict)
    with client.join(client.create("minesweeper")) as line:
        for _ in range(limits.MESSAGES.player[0] // 4 + 100):
            with suppress(ConnectionClosed):
                line.socket.send(json.dumps({"type": "ping"}).ljust(4000))
        with pytest.raises(ConnectionClosed, match=r"4429.*too many messages"):
            line.answer("never")


@pytest.mark.parametrize(
    ("first", "frame"),
    [(b"", b"\x89\xfd" + bytes(4 + 125)), (b"\x01\x80" + bytes(4), b"\x00\x80" + bytes(4))],
    ids=["pings whose answers are never read", "a message of endless empty parts"],
)
def test_a_socket_that_would_swell_the_server_is_dropped(strict, first, frame):
    room = Client(strict).create("minesweeper")
    with raw(strict, upgrade(room), buffer=4096) as connection:
        assert b" 101 " in connection.recv(100)
        connection.sendall(first)
        with pytest.raises(ConnectionError):
            any(connection.sendall(frame * 10_000) for _ in range(500))
