"""The daily board, on running servers whose clock the tests move."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from sapper.store.location import locate
from tests.server.test_accounts import copy_of
from tests.support.client import Client
from tests.support.daily import Clock, ask, win


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, clock, tmp_path_factory):
    if request.param == "sqlite":
        running = clock.serve(tmp_path_factory.mktemp("daily") / "sapper.db")
    else:
        running = clock.serve(locate(request.getfixturevalue("postgres").new_database()))
    yield running
    running.kill()


@pytest.fixture(autouse=True)
def _new_day(clock):
    clock.next_day(10)


def test_everyone_has_one_game_on_the_same_board(server, client, clock):
    client.http.get("/minesweeper")
    with ThreadPoolExecutor(3) as tabs:
        (room,) = set(tabs.map(ask, [copy_of(client) for _ in range(3)]))
    assert client.view(room)["status"] == "playing"
    other = ask(Client(server))
    assert other != room
    assert server.mines(other) == server.mines(room)
    assert win(client, clock, 30) == room
    assert client.view(room)["status"] == "won"
    clock.next_day()
    assert server.mines(ask(client)) != server.mines(room)
