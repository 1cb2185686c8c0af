import csv
import io
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from sqlalchemy import text
from websockets.exceptions import ConnectionClosed

from sapper.minesweeper.web.race import listed
from sapper.rooms.clock import now_ms
from sapper.translations import pseudo
from tests.support.race import Racer, hear, hurried
from tests.support.server import Server, connected, eventually

APPEND = (
    "INSERT INTO log (room, seq, at_ms, version, events)"
    " SELECT room, max(seq) + 1, max(at_ms), 1, :events FROM log WHERE room = :race GROUP BY room"
)


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """A round with 11 mines lasts 300 ms."""
    limit = "rules.time_limit_ms = lambda size: 300 if size.mines == 11 else 240_000"
    program = hurried(limit, "rules.MAX_RACERS = 4")
    database = tmp_path_factory.mktemp("races") / "sapper.db"
    if os.environ.get("SAPPER_TEST_DATABASE") == "postgresql":
        database = request.getfixturevalue("postgres").new_database()
    running = Server(database, program=program)
    yield running
    running.kill()


def test_each_racer_reads_the_given_names_in_their_own_language(server):
    def names(socket):
        return [it["name"] for it in hear(socket, lambda it: len(it["racers"]) == 3)["racers"]]

    host = Racer.host(server, rivals=["quick"])
    with host.watch(pseudo.TAG) as stretched, host.watch() as english:
        hear(stretched), hear(english)
        host.guest("")
        assert names(english) == ["Host", "Quick", "Racer 3"]
        assert names(stretched)[:2] == ["Host", pseudo.stretch("Quick")]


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

    sheet = ann.http.get(f"/api/races/{host.race}/results.csv").content.decode("utf-8-sig")
    rows = [(it["name"], it["round_1_place"]) for it in csv.DictReader(io.StringIO(sheet))]
    assert rows == [("Zoë", ""), ("'=Ann", "1"), ("Host", "2")]

    assert ann.refusal("again") == "not_host"
    link = host.ask("again")
    assert host.ask("again") == link
    ann.race = ann.look()["next_race"]
    assert (ann.race, ann.look()["seat"]) == (link["id"], 1)
    assert ann.column("points") == [0, 0, 0]


def test_each_refusal_has_its_code(server):
    host = Racer.host(server)
    ann, stranger = host.guest("Ann"), Racer(server, host.race)
    assert stranger.refusal("join", name=" aNN ") == "name_taken"
    assert stranger.refusal("join", name="\u200b") == "malformed"
    for command in ("start", "end-round", "settings", "racers/0/name", "racers/0/remove"):
        assert ann.refusal(command) == stranger.refusal(command) == "not_host"
    assert host.refusal("racers/1/name", name="host") == "name_taken"
    assert host.refusal("racers/7/remove") == "no_such_racer"
    assert host.refusal("racers/0/remove") == "host_not_removable"
    host.ask("settings", locked=True)
    assert stranger.refusal("join") == "race_locked"
    host.ask("settings", locked=False)
    host.guest("")
    host.guest("Di")
    assert stranger.refusal("join") == "race_full"
    assert ann.ask("join", name="Other")["seat"] == 1
    host.ask("racers/3/name", name="Diana")
    assert host.column("name") == ["Host", "Ann", "Racer 3", "Diana"]
    for wish in ({"size": "4x4/3"}, {"size": "huge"}, {"rounds": 0}, {"rivals": ["quick"] * 6}):
        assert host.http.post("/api/races", json=wish).status_code == 400


def test_a_race_is_found_by_its_code_and_is_no_game(server):
    host = Racer.host(server)
    code = host.http.get(f"/api/races/{host.race}/invitation").json()["code"]
    found = host.http.get("/join", params={"code": code.lower()})
    assert found.headers["location"] == f"/race/{host.race}"
    assert host.http.get("/").status_code == 200
    for path in ("/minesweeper/{}", "/api/games/{}/replay", "/api/games/{}/invitation"):
        assert host.http.get(path.format(host.race)).status_code == 404
    missing = host.http.get(f"/api/races/{host.create('minesweeper')}")
    assert (missing.status_code, missing.json()["error"]) == (
        404,
        "There is no race at this address.",
    )


def test_a_removed_racer_loses_their_game_and_stays_out(server):
    host = Racer.host(server, host_races=False)
    ann, bob = host.guest("Ann"), host.guest("Bob")
    assert host.ask("start")["game"] is None
    game = bob.look()["game"]
    host.ask("racers/2/remove")
    assert bob.view(game)["status"] == "abandoned"
    assert (bob.look()["removed"], bob.look()["game"]) == (True, None)
    assert bob.refusal("join") == "removed_from_race"
    ann.open_squares()
    assert [it["seat"] for it in ann.look()["results"][0]] == [1]


def test_a_round_ends_at_its_limit(server):
    host = Racer.host(server, size="9x9/11")
    host.guest("Ann")
    game = host.ask("start")["game"]
    eventually(lambda: host.look()["status"] == "finished")
    assert host.column("total_ms") == [300, 300]
    assert (host.view(game)["status"], host.view(game)["elapsed_ms"]) == ("abandoned", 300)


def test_a_watcher_is_shown_the_board_when_the_round_is_ended(server):
    host = Racer.host(server)
    ann = host.guest("Ann")
    with ann.join(host.ask("start")["game"]) as line:
        assert line.snapshot["view"]["concealed"] == "board"
        host.ask("end-round")
        while (message := line.receive())["type"] != "snapshot":
            pass
        assert message["view"]["concealed"] is None


def test_a_host_who_is_left_alone_ends_the_race_early(server):
    host = Racer.host(server, rounds=3)
    ann = host.guest("Ann")
    assert host.refusal("end") == "race_not_begun"
    host.ask("start")
    assert host.refusal("end") == "round_running"
    ann.ask("leave")
    host.open_squares(1)
    host.ask("end-round")
    assert (host.refusal("start"), ann.refusal("end")) == ("too_few_racers", "not_host")
    ended = host.ask("end")
    assert (ended["over"], ended["rounds"]) == (True, 1)
    with connected(server.database) as connection:
        finished = text("SELECT finished_ms FROM rooms WHERE id = :race")
        assert connection.scalar(finished, {"race": host.race})
    host.race = host.ask("again")["id"]
    assert host.look()["rounds"] == 3


def test_a_race_is_listed_while_its_host_wants_that_and_keeps_coming_back(server):
    def is_listed():
        with connected(server.database) as connection:
            races = listed.joinable(connection, None, now_ms())
        return f"/race/{host.race}" in [it.address for it in races]

    host = Racer.host(server)
    assert not is_listed()
    host.ask("settings", listed=True)
    assert is_listed()
    with connected(server.database) as connection:
        connection.execute(text("UPDATE presence SET left_ms = left_ms - 45000"))
        connection.execute(text("UPDATE rooms SET listed_until_ms = listed_until_ms - 45000"))
    eventually(lambda: host.look() and is_listed())  # The server must first reread those rows.
    host.ask("settings", listed=False)
    assert not is_listed()


def test_the_race_goes_on_without_its_host(server):
    host = Racer.host(server, listed=True)
    ann, bob = host.guest("Ann"), host.guest("Bob")
    address = f"/race/{host.race}"
    with connected(server.database) as connection:
        assert address in [it.address for it in listed.joinable(connection, None, now_ms())]
        connection.execute(text("UPDATE presence SET left_ms = left_ms - 45000"))
        assert listed.joinable(connection, None, now_ms()) == []
    assert bob.look()["can_start"]
    assert not Racer(server, host.race).look()["can_start"]
    assert bob.ask("start")["round"] == 1
    assert not host.look()["host_away"]
    host.ask("leave")
    assert ann.look()["is_host"]
    assert ann.column("status") == ["out", "racing", "racing"]
    assert ann.column("left") == [True, False, False]


def test_signing_in_renaming_and_deleting_leave_a_race_whole(server):
    host = Racer.host(server, rounds=1)
    ann, phone, bob = Racer(server, host.race), Racer(server, host.race), Racer(server, host.race)
    account = {"name": "Ann Racer", "password": "a long enough secret"}
    ann.http.post("/api/account/name", json={"name": account["name"]}).raise_for_status()
    ann.http.post("/api/account/password", json={"password": account["password"]})
    ann.ask("join")
    phone.ask("join", name="Phone")
    bob.ask("join", name="Bob")
    host.ask("start")
    phone.open_squares()
    bob.http.post("/api/account/delete-history", json={"confirmed": True}).raise_for_status()
    ann.http.post("/api/account/name", json={"name": "host"}).raise_for_status()
    before = host.ask("end-round")
    assert host.column("name") == ["Host", "host 2", "Phone", "Racer 4"]
    assert host.column("points") == [0, 0, 3, 0]

    phone.http.post("/api/account/sign-in", json=account | {"name": "host"}).raise_for_status()
    assert host.column("name") == ["Host", "host 2", "Phone", "Racer 4"]
    assert host.look()["results"] == before["results"]
    with phone.watch() as socket:
        assert hear(socket)["seat"] == 1
        phone.http.post("/api/account/sign-out")
        with pytest.raises(ConnectionClosed, match="1013"):
            hear(socket, lambda _: False)
    host.race = host.ask("again")["id"]
    assert host.column("name") == ["Host", "host 2"]


def test_a_deleted_race_closes_its_sockets(server):
    host = Racer.host(server)
    with host.watch() as socket:
        hear(socket)
        host.http.post("/api/account/delete-history", json={"confirmed": True})
        with pytest.raises(ConnectionClosed):
            hear(socket, lambda _: False)
    with host.watch() as socket, pytest.raises(ConnectionClosed, match="4404"):
        hear(socket)


def test_a_killed_server_loses_no_place_or_point(place, request):
    """On PostgreSQL the racers use two processes, and the second finishes the round alone."""
    first = second = Server(place, program=hurried())
    request.addfinalizer(first.kill)
    if not isinstance(place, Path):
        second = Server(place, program=hurried())
        request.addfinalizer(second.kill)
    host = Racer.host(first)
    ann, host_elsewhere = host.guest("Ann", second), Racer(second, host.race)
    host_elsewhere.http.cookies = host.http.cookies
    with ThreadPoolExecutor() as threads:
        start = f"/api/races/{host.race}/start"
        answers = list(threads.map(lambda it: it.http.post(start), [host, host_elsewhere]))
    assert 200 in [answer.status_code for answer in answers]
    with ann.watch() as socket:
        host.open_squares()
        seen = hear(socket, lambda it: it["racers"][0]["time_ms"] is not None)
    assert seen["round"] == 1

    first.kill()
    stopped = {"race": host.race, "events": f'[{{"kind":"round_stopped","at_ms":{now_ms()}}}]'}
    with connected(place) as connection:  # As if it died just after the host ended the round.
        connection.execute(text(APPEND), stopped)
    if first is second:
        first.start()
    after = ann.look()
    assert (after["status"], len(after["results"])) == ("finished", 1)
    assert [(it["place"], it["points"]) for it in after["racers"]] == [(1, 1), (2, 0)]
    assert after["racers"][0]["time_ms"] == seen["racers"][0]["time_ms"]
    assert ann.view(after["game"])["status"] == "abandoned"
