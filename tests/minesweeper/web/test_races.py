import csv
import io

import pytest

from tests.support.race import Racer, hear, hurried
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("races") / "sapper.db", program=hurried())
    yield running
    running.kill()


def test_a_race_of_two_rounds_with_a_latecomer(server):
    host = Racer.host(server, rounds=2)
    assert host.refusal("start") == "too_few_racers"
    ann = host.guest("=Ann")
    with ann.watch() as socket:
        assert hear(socket)["status"] == "waiting"
        socket.send('{"type": "ping"}')
        assert hear(socket)["type"] == "pong"
        host.ask("start")
        assert hear(socket, lambda it: it["game"])["game"] == ann.look()["game"]
        late = host.guest("Zoë")
        assert late.look()["game"] is None
        ann.open_squares()
        seen = hear(socket, lambda it: it["racers"][1]["status"] == "cleared")
        assert [it["place"] for it in seen["racers"]] == [2, 1, None]
        assert [it["progress"] for it in seen["racers"]] == [0, 1, 0]
        host.open_squares()
        seen = hear(socket, lambda it: it["status"] == "finished")
    assert [it["points"] for it in seen["racers"]] == [0, 1, 0]
    assert host.refusal("again") == "race_not_over"

    host.ask("start")
    late.open_squares(1)
    replay = f"/api/games/{late.look()['game']}/replay"
    assert host.ask("end-round")["over"]
    assert ann.http.get(replay).status_code == 200
    assert host.column("place") == [2, 2, 1]
    assert host.column("points") == [0, 1, 2]
    assert host.refusal("start") == Racer(server, host.race).refusal("join") == "race_over"

    text = ann.http.get(f"/api/races/{host.race}/results.csv").content.decode("utf-8-sig")
    rows = [(it["name"], it["round_1_place"]) for it in csv.DictReader(io.StringIO(text))]
    assert rows == [("Zoë", ""), ("'=Ann", "1"), ("Host", "2")]

    assert ann.refusal("again") == "not_host"
    link = host.ask("again")
    assert host.ask("again") == link
    ann.race = ann.look()["next_race"]
    assert (ann.race, ann.look()["seat"]) == (link["id"], 1)
    assert ann.column("points") == [0, 0, 0]
