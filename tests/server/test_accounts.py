"""Names, passwords and histories, on a running server."""

import hashlib
import uuid

import pytest
from websockets.exceptions import ConnectionClosed

from sapper.store import tables
from tests.support.client import Client
from tests.support.command import refusal, sapper
from tests.support.server import address, connected

PASSWORD = "correct horse"
RESIGN = {"kind": "resign"}


def ask(client, action, **body):
    return client.http.post(f"/api/account/{action}", json=body)


def named(server, *, password=False):
    client, name = Client(server), f"Zoë {uuid.uuid4().hex[:8]}"
    ask(client, "name", name=name).raise_for_status()
    if password:
        ask(client, "password", password=PASSWORD).raise_for_status()
    return client, name


def sign_in(client, name, password=PASSWORD):
    return ask(client, "sign-in", name=name, password=password)


def copy_of(client):
    copy = Client(client.server)
    copy.http.cookies.update(client.http.cookies)
    return copy


def duel(host, friend):
    room = host.create("flags", [{}, {"friend": True}])
    friend.http.post(f"/api/games/{room}/accept", json={}).raise_for_status()
    return room


def solitaire(client):
    room = client.create("minesweeper")
    with client.join(room) as line:
        assert line.play({"kind": "open", "square": [4, 4]})["type"] == "update"
    return room


def resign(client, room):
    with client.join(room) as line:
        assert line.play(RESIGN)["type"] == "update"


def snapshot(client, room):
    with client.join(room) as line:
        return line.snapshot


def seat_names(client, room):
    return [seat["name"] for seat in snapshot(client, room)["seats"]]


def await_hang_up(line):
    with pytest.raises(ConnectionClosed):
        line.answer("none will come")


def query(server, sql, *values):
    with connected(server.database) as connection:
        mark = "?" if connection.dialect.name == "sqlite" else "%s"
        return connection.exec_driver_sql(sql.replace("?", mark), values).all()


def tables_holding(server, text):
    found = tables.metadata.tables
    return {name for name in found if text in str(query(server, f"SELECT * FROM {name}"))}


def guest_id(client):
    return hashlib.sha256(client.http.cookies["sapper"].encode()).hexdigest()[:32]


def test_a_guest_is_still_the_hash_of_their_cookie(server, client):
    room = client.create("minesweeper")
    assert query(server, "SELECT player FROM seats WHERE room = ?", room) == [(guest_id(client),)]


def test_a_name_is_unique_and_follows_its_player_into_games(server, client):
    (host, first), (friend, second) = named(server), named(server)
    assert "Another player" in ask(client, "name", name=first.upper()).json()["error"]
    room = duel(host, friend)
    assert seat_names(host, room) == [first, second]
    assert seat_names(host, host.create("flags", [{}, {}])) == [first, None]
    ask(friend, "name", name="<i>New</i>").raise_for_status()
    assert seat_names(host, room) == [first, "<i>New</i>"]
    assert "&lt;i&gt;New" in friend.http.get("/account").text
    ask(friend, "remove-name").raise_for_status()
    assert not tables_holding(server, "<i>New")


def test_a_guests_games_come_along_while_they_run(server, client):
    (owner, name), (rival, _) = named(server, password=True), named(server)
    running, solo = duel(rival, client), solitaire(client)
    against_running, against_over = duel(owner, client), duel(owner, client)
    resign(client, against_over)
    before, guest = copy_of(client), guest_id(client)
    with client.join(running) as line:
        sign_in(client, name.upper()).raise_for_status()
        await_hang_up(line)
    for device in (owner, client):
        rooms = running, solo, against_running, against_over
        assert [snapshot(device, room)["yours"] for room in rooms] == [[1], [0], [0, 1], [0]]
    assert snapshot(before, running)["yours"] == []
    assert tables_holding(server, guest) == {"sessions"}
    assert query(server, "SELECT outcome FROM results WHERE room = ?", against_over) == [("won",)]
    resign(owner, running)
    assert not tables_holding(server, PASSWORD)


def test_signing_out_ends_one_cookie_and_its_sockets(server, client):
    owner, name = named(server, password=True)
    room = solitaire(owner)
    sign_in(client, name).raise_for_status()
    left_behind = copy_of(client)
    with client.join(room) as line, owner.join(room) as other:
        ask(client, "sign-out").raise_for_status()
        await_hang_up(line)
        assert other.play({"kind": "open", "square": [4, 4]})["type"] == "update"
    assert snapshot(left_behind, room)["yours"] == []
    assert name not in left_behind.http.get("/account").text


def test_a_guest_who_signs_out_frees_their_name(server, client):
    guest, name = named(server)
    room, left_behind = guest.create("minesweeper"), copy_of(guest)
    ask(guest, "sign-out").raise_for_status()
    assert snapshot(left_behind, room)["yours"] == []
    ask(client, "name", name=name).raise_for_status()


def test_a_new_password_needs_the_old_and_ends_other_sessions(server):
    owner, name = named(server, password=True)
    elsewhere = copy_of(owner)
    assert ask(owner, "password", password="another one").status_code == 403
    assert "8 to 200" in ask(owner, "password", password="short", current=PASSWORD).json()["error"]
    ask(owner, "password", password="another one", current=PASSWORD).raise_for_status()
    assert name in owner.http.get("/account").text
    assert name not in elsewhere.http.get("/account").text


def test_guessing_is_limited(server, client):
    _, name = named(server)
    assert [sign_in(client, name).status_code for _ in range(11)] == [403] * 10 + [429]


def test_deleting_a_history_leaves_a_duel_to_the_opponent_without_the_name(server):
    (player, name), (rival, rival_name) = named(server), named(server)
    solo, invitation = solitaire(player), player.create("flags", [{}, {"friend": True}])
    over, running = duel(rival, player), duel(player, rival)
    resign(player, over)
    assert ask(player, "delete-history").status_code == 400
    with player.join(solo) as line:
        ask(player, "delete-history", confirmed=True).raise_for_status()
        await_hang_up(line)
    assert player.http.get(f"/minesweeper/{solo}").status_code == 404
    assert not tables_holding(server, solo) | tables_holding(server, invitation)
    assert tables_holding(server, name[-8:]) == tables_holding(server, guest_id(player))
    assert tables_holding(server, name[-8:]) == {"players"}
    assert seat_names(rival, over) == seat_names(rival, running)[::-1] == [rival_name, None]
    assert snapshot(rival, running)["match"]["open_seat"] is None
    assert query(server, "SELECT outcome FROM results WHERE room = ?", over) == [("won",)]
    ask(rival, "delete-history", confirmed=True).raise_for_status()
    assert not tables_holding(server, over)


def test_the_host_resets_a_password_and_removes_a_name_while_the_server_runs(server, client):
    (owner, name), (rival, rival_name) = named(server, password=True), named(server)
    room, database = duel(rival, owner), f"--database={address(server.database)}"
    with owner.join(room) as line:
        status, password, _ = sapper("players", "reset-password", name, database)
        await_hang_up(line)
    assert (status, snapshot(owner, room)["yours"]) == (0, [])
    assert sign_in(client, name).status_code == 403
    sign_in(client, name, password.strip()).raise_for_status()
    with rival.join(room) as line:
        assert sapper("players", "remove-name", name, database)[0] == 0
        await_hang_up(line)
    assert seat_names(rival, room) == [rival_name, None]
    assert snapshot(client, room)["yours"] == [1]
    assert not tables_holding(server, name[-8:])
    assert "No player is called" in refusal("players", "remove-name", name, database)
