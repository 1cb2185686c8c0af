"""Invitations that are listed in the lobby."""

import re
import sys

import pytest

from sapper.rooms.listed import MAX_AGE_MS
from sapper.server.open_games import MAX_OF_A_KIND
from sapper.store.tables import rooms
from tests.support.client import Client
from tests.support.server import Server, connected, eventually

QUICK_RENEWAL = (
    "from sapper.rooms import listed; import runpy; listed.RENEW_SECONDS = 0.05; "
    "runpy.run_module('sapper', run_name='__main__')"
)


def invite(host, name="Ann", **more):
    body = {"game": "flags", "seats": [{"name": name}, {"friend": True}], **more}
    return host.http.post("/api/games", json=body).raise_for_status().json()["id"]


def listed(reader, page="/open-games"):
    html = reader.http.get(page).raise_for_status().text
    return re.findall(r'data-address="/flags/(\w+)"', html)


def change(server, room, **values):
    with connected(server.database) as db:
        db.execute(rooms.update().where(rooms.c.id == room).values(values))


def test_an_invitation_is_listed_by_choice_until_it_is_taken_or_cancelled(server):
    ann, bo = Client(server), Client(server)
    private, taken, cancelled = invite(ann), invite(ann, listed=True), invite(ann, listed=True)
    with ann.join(private):
        assert {private, taken, cancelled} & set(listed(bo, "/")) == {taken, cancelled}
    bo.http.post(f"/api/games/{taken}/accept", json={}).raise_for_status()
    ann.play(cancelled, "resign")
    assert not {private, taken, cancelled} & set(listed(bo))


@pytest.mark.parametrize("seats", [None, [{}, {"computer": "easy"}]])
def test_a_game_with_no_free_seat_cannot_be_listed(server, seats):
    body = {"game": "flags", "seats": seats, "listed": True}
    answer = Client(server).http.post("/api/games", json=body)
    assert (answer.status_code, "seat for a friend" in answer.json()["error"]) == (400, True)


def test_the_list_is_short_and_holds_only_what_someone_is_waiting_at(place):
    server = Server(place, program=(sys.executable, "-c", QUICK_RENEWAL))
    try:
        ann, bo = Client(server), Client(server)
        left, forgotten, attended = (invite(ann, listed=True) for _ in range(3))
        change(server, left, listed_until_ms=1)
        change(server, forgotten, listed_until_ms=1, created_ms=rooms.c.created_ms - MAX_AGE_MS)
        with bo.join(left), ann.join(forgotten), ann.join(attended):
            for _ in range(3):
                change(server, attended, listed_until_ms=1)
                assert eventually(lambda: listed(bo)) == [attended]

        for _ in range(MAX_OF_A_KIND):
            invite(ann, listed=True)
        assert len(listed(bo)) == MAX_OF_A_KIND
        assert attended not in listed(bo)
    finally:
        server.kill()
