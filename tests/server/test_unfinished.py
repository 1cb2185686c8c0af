import re

import pytest

from sapper.server.routes.pages import UNFINISHED_IN_LOBBY, UNFINISHED_ON_A_PAGE
from tests.support.client import Client
from tests.support.server import Server

COMPUTER = [{}, {"computer": "easy"}]


@pytest.fixture
def client(place):
    server = Server(place)
    yield Client(server)
    server.kill()


def listed(client, path):
    return re.findall(r'<li><a href="/\w+/(\w+)"', client.http.get(path).text)


def test_every_game_with_a_move_is_reachable_and_no_other_is_listed(client):
    played = client.create("minefield", COMPUTER)
    with client.join(played) as line:
        line.await_turn()  # The first roll may leave no move, and so pass the turn.
        assert line.play({"kind": "end_turn"})["type"] == "update"
    untouched = client.create("minefield", COMPUTER, stirs=1)
    client.play(untouched, "stir", value="5" * 32)
    assert listed(client, "/") == [played]
    assert "Against the computer (Easy)" in client.http.get("/").text
    assert "/unfinished" not in client.http.get("/").text

    later = [client.create("minesweeper") for _ in range(UNFINISHED_ON_A_PAGE)]
    for room in later:
        client.play(room, "mark", square=[0, 0], mark="F")
    assert len(listed(client, "/")) == UNFINISHED_IN_LOBBY
    assert 'href="/unfinished"' in client.http.get("/").text
    [oldest] = listed(client, "/unfinished?page=2")
    assert sorted([*listed(client, "/unfinished"), oldest]) == sorted([*later, played])

    def resumed(query):
        return client.http.get(query).headers.get("location")

    assert resumed("/minefield?resume") == f"/minefield/{played}"
    assert resumed(f"/minefield?resume={untouched}") == f"/minefield/{untouched}"
    assert resumed("/minefield") is resumed("/flags?resume") is None
