import pytest

from tests.support.race import Racer, hurried
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("computers") / "sapper.db", program=hurried())
    yield running
    running.kill()


def replay(person, game):
    return person.http.get(f"/api/games/{game}/replay")


def ghost_refusal(person, game):
    return person.http.post("/api/races", json={"ghost": game}).json()["code"]


def against_ghost(person, game):
    link = person.http.post("/api/races", json={"ghost": game, "listed": True})
    person.race = link.raise_for_status().json()["id"]
    return person.ask("start")


def test_a_round_hides_its_rivals_future_and_does_not_wait_for_them(server):
    host = Racer.host(server, size="intermediate", rounds=1, rivals=["casual"])
    host.ask("settings", rivals=["casual", "quick"])
    started = host.ask("start")
    assert host.column("computer") == [None, "casual", "quick"]
    assert host.column("status") == ["racing"] * 3
    assert host.column("time_ms") == [None] * 3
    with host.join(started["game"]) as line:
        line.play({"kind": "give_up"})
    [placed] = host.look()["results"]
    assert [it["seat"] for it in placed] == [2, 1, 0]
    steps = replay(host, placed[0]["game"]).json()["steps"]
    assert steps[-1]["at_ms"] == started["starts_ms"] + placed[0]["time_ms"]

    host.race = host.ask("again")["id"]
    assert [it["status"] for it in host.ask("start")["racers"]] == ["racing"] * 3
    assert [it["time_ms"] for it in host.ask("end-round")["results"][0]] == [None] * 3


def test_a_rivals_game_is_deleted_with_its_race(server):
    host = Racer.host(server, rounds=1, rivals=["quick"])
    host.ask("start")
    games = [entry["game"] for entry in host.ask("end-round")["results"][0]]
    assert [bool(server.events(game)) for game in games] == [True, True]
    host.http.post("/api/account/delete-history", json={"confirmed": True}).raise_for_status()
    assert [server.events(game) for game in games] == [[], []]


def test_a_ghost_race_is_for_its_maker_and_leaves_its_layout_public(server):
    host, stranger = Racer.host(server, rounds=1, rivals=["quick"]), Racer(server)
    source = host.ask("start")["game"]
    host.open_squares()
    time_ms = host.column("time_ms")[0]
    race = against_ghost(host, source)
    assert (race["rounds"], race["listed"]) == (1, False)
    assert server.mines(race["game"]) == server.mines(source)
    assert replay(stranger, source).status_code == 200
    assert Racer(server, host.race).refusal("join") == "race_locked"
    assert host.refusal("settings", listed=True) == "ghost_race_alone"
    host.open_squares()
    assert (host.column("computer")[1], host.column("time_ms")[1]) == ("ghost", time_ms)

    host.race = host.ask("again")["id"]
    assert server.mines(host.ask("start")["game"]) == server.mines(source)
    assert ghost_refusal(host, "nothing") == "ghost_missing"


def test_a_ghost_race_keeps_the_secret_of_a_board_in_play(server):
    host = Racer.host(server)
    other = host.guest("Ann")
    source = host.ask("start")["game"]
    assert ghost_refusal(host, source) == "board_in_play"
    host.open_squares()
    assert ghost_refusal(other, source) == "board_in_play"
    against_ghost(host, source)
    host.open_squares()
    for entry in host.look()["results"][0]:
        assert replay(other, entry["game"]).json()["code"] == "board_in_play"
