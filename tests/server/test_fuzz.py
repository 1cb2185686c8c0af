import pytest

from sapper.catalog import GAMES
from tests.support import fuzz


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    server = fuzz.logged_server(folder / "sapper.db", folder / "server.log")
    yield server, folder / "server.log"
    server.kill()


def test_no_generated_request_or_message_is_a_fault(watched):
    server, log = watched
    routes = fuzz.fuzz_routes(server, examples=6)
    assert sum(min(statuses) < 400 for statuses in routes.values()) > len(routes) * 2 / 3
    assert routes["POST /api/account/sign-in"][200]
    assert routes["POST /api/minesweeper/analysis"][200]
    assert routes["POST /api/replays"][200]
    assert routes["POST /api/recognise"][200]
    assert routes["GET /rankings"][200]
    assert {route for route, statuses in routes.items() if max(statuses) >= 500} == set()
    for game in GAMES:
        answers = fuzz.fuzz_socket(server, game, examples=2)
        assert answers["update"]
        assert answers["refused"]
    assert fuzz.faults_in(log) == []
