"""Whose an imported game is, when it was played, and whether this server already has it."""

from datetime import UTC, datetime, timedelta

import pytest

from sapper.minesweeper.formats.replay import read_file
from sapper.store import tables
from tests.support.client import Client
from tests.support.replays import WIN, rawvf
from tests.support.server import Server, connected, eventually

# An 8x8 board with a 3BV of 2 or more, so that a win on it ranks.
ROWS = ("*0*00000", "********", *["00000000"] * 6)
SAFE = [(7, 7), (0, 1), *((0, col) for col in range(3, 8))]
CLICKS = [f"{kind} {row} {col}" for row, col in SAFE for kind in ("lc", "lr")]


def ranked_win(**header):
    return rawvf(*CLICKS, rows=ROWS, **header)


def post(client, path, **arguments):
    return client.http.post(f"/api/replays{path}", **arguments).raise_for_status().json()


def batch(client, *files):
    return post(client, "/batch", params={"size": list(map(len, files))}, content=b"".join(files))


def history(client):
    return client.http.get("/api/history.json").json()


def stored(client, table, **which):
    with connected(client.server.database) as connection:
        return connection.execute(table.select().filter_by(**which)).all()


def periods(client, room):
    return {row.period for row in stored(client, tables.standings, room=room)}


def test_a_watched_file_counts_only_while_it_is_claimed(client, server):
    file = ranked_win(Player="Watched")
    game = post(client, "?watch=1", content=file)
    room = game["id"]
    assert (game["kept"], history(client), periods(client, room)) == ("watched", [], set())
    assert client.http.get(game["address"]).status_code == 200
    assert post(client, "?watch=1", content=file) == {**game, "new": False}
    assert post(Client(server), "/claim", json={"id": room}) == {"games": 0}

    assert post(client, "/claim", json={"id": room}) == {"games": 1}
    assert (len(history(client)), periods(client, room)) == (1, {"all"})
    copy = post(owner := Client(server), "", content=file)["id"]
    assert post(client, "/disown", json={}) == {"games": 1}
    assert (history(client), periods(client, room)) == ([], set())
    assert periods(owner, copy) == {"all"}


def test_a_name_is_remembered_until_it_is_disowned(client):
    ada, later, bob = (rawvf(*WIN, Player=it, Level=n) for n, it in enumerate(("A", "A", "B")))
    *_, empty, layout = batch(client, ada, bob, b"", bytes([4, 3, 0, 1, 0, 0]))
    assert (empty["error"], layout["layout"]) == ("The file is empty.", "4x3/1, a layout, 3BV 1")
    assert post(client, "/claim", json={"name": "A"}) == {"games": 1}
    games = [file["games"][0] for file in batch(client, ada, later, bob)]
    expected = [("claimed", False), ("claimed", True), ("watched", False)]
    assert [(it["kept"], it["new"]) for it in games] == expected
    assert client.http.get("/api/replays/names").json() == [
        {"name": "A", "claimed": 2, "watched": 0, "remembered": True},
        {"name": "B", "claimed": 0, "watched": 1, "remembered": False},
    ]
    assert post(client, "/disown", json={"name": "A"}) == {"games": 2}
    assert batch(client, ada)[0]["games"][0]["kept"] == "watched"


@pytest.mark.parametrize("sizes", [[], [2], [4, -1], [3, *[0] * 20]])
def test_a_batch_must_state_its_sizes(client, sizes):
    answer = client.http.post("/api/replays/batch", params={"size": sizes}, content=b"abc")
    assert (answer.status_code, "size" in answer.json()["error"]) == (400, True)


def test_only_a_true_date_of_today_ranks_under_today(client):
    now = datetime.now(UTC)
    for stamp, count in (
        ("2018-04-17T19:45:57+00:00", 1),
        ("31.2.2018.19:45:57", 1),
        ("9999-12-31T23:59:59", 1),
        ((now + timedelta(minutes=5)).isoformat(), 1),
        (now.isoformat(), 3),
    ):
        room = post(client, "", content=ranked_win(Timestamp=stamp))["id"]
        assert len(periods(client, room)) == count, stamp
        if stamp.startswith("2018"):
            assert history(client)[0]["date"] == stamp
            exported = client.http.get(f"/minesweeper/{room}/export.evf").content
            assert read_file(exported).played.isoformat() == stamp
        post(client, "/disown", json={})


def test_an_export_counts_for_nobody_even_if_it_was_saved_again(client, server):
    played = client.create("minesweeper", size="expert")
    client.play(played, "open", square=[0, 0])
    client.play(played, "give_up")
    imported = post(client, "", content=ranked_win(Player="Exported"))["id"]
    stranger = Client(server)
    for room, program in ((played, b"Sapper"), (played, b"Other"), (imported, b"Sapper")):
        file = client.http.get(f"/minesweeper/{room}/export.evf").content
        file = file.replace(b"Sapper", program)
        own, other = (post(it, "", content=file) for it in (client, stranger))
        assert (own["id"], own["new"], own["kept"]) == (room, False, "played_here")
        assert (other["id"] != room, other["kept"]) == (True, "played_here")
    assert post(stranger, "/claim", json={}) == {"games": 0}
    assert (len(history(client)), history(stranger)) == (2, [])


def test_a_watched_file_goes_with_the_history_or_when_it_expires(place):
    server = Server(place)
    try:
        leaver, stayer = Client(server), Client(server)
        batch(leaver, rawvf(*WIN))
        old, fresh = (it["games"][0]["id"] for it in batch(stayer, rawvf(*WIN), ranked_win()))
        claimed = post(stayer, "", content=ranked_win(Player="Kept"))["id"]
        assert stayer.http.get("/api/replays/names").json()[0]["watched"] == 2
        leaver.http.post("/api/account/delete-history", json={"confirmed": True})
        with connected(place) as connection:
            connection.execute(tables.watched.update().filter_by(room=old).values(expires_ms=0))
    finally:
        server.kill()
    server = Server(place)
    try:
        eventually(lambda: not stored(stayer, tables.rooms, id=old))
        assert {room.id for room in stored(stayer, tables.rooms)} == {fresh, claimed}
    finally:
        server.kill()
