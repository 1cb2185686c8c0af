"""Requests that cross with a sign-in or a deletion, held at each of their steps in turn."""

import asyncio
import logging
from functools import partial
from itertools import count

import pytest
from argon2 import PasswordHasher
from sqlalchemy import select

from sapper.accounts import deletion, guests, passwords, sessions
from sapper.rooms.clock import now_ms
from sapper.server.routes.account import SIGNED_OUT
from sapper.store import tables
from sapper.store.errors import StoreError
from tests.support.crossing import PASSWORD, Browser, cross, running
from tests.support.replays import WIN, rawvf
from tests.support.server import connected, eventually
from tests.support.stores import contents

OPEN, RESIGN = {"kind": "open", "square": [4, 4]}, {"kind": "resign"}
FRIENDS = [{}, {"friend": True}]


@pytest.fixture(autouse=True)
def quick_and_quiet(monkeypatch, caplog):
    monkeypatch.setenv("SAPPER_WARM_UP", "0")
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(1, 8, 1))
    yield
    assert [it.message for it in caplog.get_records("call") if it.levelno >= logging.WARNING] == []


def run(place, test):
    async def served():
        async with asyncio.timeout(120), running(place) as app:
            await test(app)

    asyncio.run(served())


async def account(app, name="Ada"):
    owner = Browser(app)
    (await owner.ask("name", name=name)).raise_for_status()
    (await owner.ask("password", password=PASSWORD)).raise_for_status()
    return owner


def signing_in(browser):
    return partial(browser.ask, "sign-in", name="Ada", password=PASSWORD)


def deleting(browser):
    return partial(browser.ask, "delete-history", confirmed=True)


def unload(app, room):
    app.state.hub._evictions.pop(room).cancel()
    app.state.hub._rooms.pop(room).close()


async def finished(player):
    room = await player.create(size="expert")
    await player.play(room, OPEN)
    assert (await player.play(room, {"kind": "abandon"}))["type"] == "update"
    return room


async def is_signed_in(browser):
    return "You are signed in" in (await browser.get("/account")).text


async def moving(player):
    room = await player.create()
    return room, partial(player.play, room, OPEN)


async def pointing(player):
    room, batch = await player.create(), {"samples": [[now_ms(), 1, 1]]}
    return room, partial(player.post, f"/api/games/{room}/path", json=batch)


async def accepting(player):
    room = await player.create("flags", FRIENDS)
    return room, partial(Browser(player.app).post, f"/api/games/{room}/accept", json={})


def fetching(path):
    async def prepare(player):
        unload(player.app, room := await finished(player))
        return room, partial(player.get, path.format(room))

    return prepare


USES = {
    "move": moving,
    "path": pointing,
    "accept": accepting,
    "page": fetching("/minesweeper/{}"),
    "export": fetching("/minesweeper/{}/export.evf"),
    "replay": fetching("/api/games/{}/replay"),
}


@pytest.mark.parametrize("use", USES)
def test_a_game_that_is_deleted_while_in_use_is_not_found(place, use):
    async def test(app):
        outcomes = set()
        for step in count():
            room, request = await USES[use](player := Browser(app))
            if (answer := await cross(step, request, deleting(player))) is None:
                break
            outcome = answer["type"] if type(answer) is dict else answer
            outcomes.add(getattr(outcome, "status_code", outcome))
            kept = room in [row.id for row in contents(place)["rooms"]]
            assert kept == (use == "accept" and answer.status_code == 200)
            assert (await player.get(f"/api/games/{room}/ranking")).is_success == kept
        assert outcomes - {200, "update"} == {4404 if use == "move" else 404}

    run(place, test)


def test_a_game_that_is_loaded_during_a_sign_in_is_the_accounts(place):
    async def test(app):
        await account(app)
        for step in count():
            unload(app, room := await (guest := Browser(app)).create())
            guest.cookies.delete("sapper_renewed")
            load = partial(guest.get, f"/minesweeper/{room}")
            if await cross(step, load, signing_in(guest)) is None:
                break
            assert (await guest.play(room))["yours"] == [0]
        assert step >= 4

    run(place, test)


async def starting(guest):
    return partial(guest.post, "/api/games", json={"game": "minesweeper"})


async def repeating(guest):
    return partial(guest.post, f"/api/games/{await finished(guest)}/again")


async def importing(guest):
    return partial(guest.post, "/api/replays", content=rawvf(*WIN, Player=await finished(guest)))


async def joining(guest):
    room = await Browser(guest.app).create("flags", FRIENDS)
    return partial(guest.post, f"/api/games/{room}/accept", json={})


@pytest.mark.parametrize("prepare", [starting, repeating, importing, joining])
def test_a_game_that_begins_during_a_sign_in_is_the_accounts(place, prepare):
    async def test(app):
        await account(app)
        for step in count():
            await (guest := Browser(app)).get("/account")
            request = await prepare(guest)
            if (answer := await cross(step, request, signing_in(guest))) is None:
                break
            if not answer.is_success:
                assert prepare is repeating or answer.headers["Retry-After"] == "1"
                answer = await request()
            assert await is_signed_in(guest)
            assert (await guest.play(answer.raise_for_status().json()["id"]))["yours"]
        assert step >= 4

    run(place, test)


def test_a_rematch_that_is_agreed_during_a_sign_in_is_the_accounts(place):
    async def test(app):
        await account(app)
        app.state.hub.workers.free.clear()  # The computer need not move.
        for step in count():
            room = await (guest := Browser(app)).create("flags", [{}, {"computer": "easy"}])
            await guest.play(room, RESIGN)
            offer = partial(guest.play, room, {"kind": "offer_rematch"})
            if await cross(step, offer, signing_in(guest)) is None:
                break
            await offer()
            rematch = (await guest.play(room))["match"]["rematch"]["id"]
            assert (await guest.play(rematch))["yours"] == [1]
        assert step >= 4

    run(place, test)


@pytest.mark.parametrize("action", ["name", "delete-history"])
def test_a_change_that_crosses_a_sign_in_is_done_first_or_refused(place, action):
    async def test(app):
        await account(app)
        for step in range(4):
            room = await (guest := Browser(app)).create()
            body = {"name": "Bo"} if action == "name" else {"confirmed": True}
            answer = await cross(step, partial(guest.ask, action, **body), signing_in(guest))
            assert answer.is_success or answer.json()["error"] == SIGNED_OUT
            assert [row.name for row in contents(place)["players"]] == ["Ada"]
            deleted = action == "delete-history" and answer.is_success
            assert (await guest.play(room) == 4404) == deleted

    run(place, test)


def test_an_old_cookie_gets_no_new_one_until_the_sign_in_is_long_past(place, monkeypatch):
    async def test(app):
        await account(app)
        room = await (guest := Browser(app)).create()
        old = guest.copy()
        await signing_in(guest)()
        answers = await old.get("/minesweeper"), await (await starting(old))()
        assert [(it.status_code, dict(it.cookies)) for it in answers] == [(200, {}), (429, {})]
        assert (await old.play(room))["yours"] == []
        monkeypatch.setattr(sessions, "HANDOVER_MS", 0)
        assert (await old.play(await old.create()))["yours"] == [0]

    run(place, test)


def test_a_cookie_is_renewed_once_a_day(place):
    async def test(app):
        token = (await (guest := Browser(app)).get("/minesweeper")).cookies["sapper"]
        assert not (await guest.get("/minesweeper")).cookies
        guest.cookies.delete("sapper_renewed")
        assert (await guest.get("/minesweeper")).cookies["sapper"] == token

    run(place, test)


def test_nobody_waits_for_the_deal_of_a_guest_who_signs_in(place):
    async def test(app):
        other, workers = await account(app), app.state.hub.workers
        room = await (guest := Browser(app)).create(no_guess=True)
        workers.free.clear()
        workers.asked.clear()
        await guest.play(room, OPEN)
        await workers.asked.wait()
        (await signing_in(guest)()).raise_for_status()
        (await other.get("/")).raise_for_status()
        seen = await guest.play(room)
        assert (seen["yours"], seen["view"]["dealing"]) == ([0], True)

    run(place, test)


def test_a_long_deletion_lets_others_in_and_is_finished_after_a_crash(place, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH_ROOMS", 2)
    delete_batch, kept = deletion._delete_batch, []

    def stop_after_one(connection, player):
        monkeypatch.setattr(deletion, "_delete_batch", crash)
        return delete_batch(connection, player)

    def crash(connection, player):
        raise StoreError("The process has died.")

    async def begin(app):
        other, guest = await account(app), Browser(app)
        for _ in range(5):
            await finished(guest)
        monkeypatch.setattr(deletion, "_delete_batch", stop_after_one)
        assert (await deleting(guest)()).status_code == 503
        assert len(contents(place)["rooms"]) == 3
        assert "still being deleted" in (await signing_in(guest)()).text
        kept.extend([await finished(other), await finished(guest)])
        kept.append(guests.hash_of(guest.cookies["sapper"]))

    async def restart(app):
        await asyncio.to_thread(eventually, is_done)

    def is_done():
        with connected(place) as db:
            return not deletion.is_under_way(db, kept[2])

    run(place, begin)
    monkeypatch.setattr(deletion, "_delete_batch", delete_batch)
    run(place, restart)
    with connected(place) as db:
        for column in (tables.rooms.c.id, tables.results.c.room):
            assert set(db.scalars(select(column))) == set(kept[:2])
        assert db.scalars(select(tables.tallies.c.played)).all() == [1, 1]


@pytest.mark.parametrize("cookie_arrived", [False, True])
def test_a_request_whose_answer_was_lost_can_be_repeated(place, cookie_arrived):
    async def twice(browser, action, **body):
        first = browser if cookie_arrived else browser.copy()
        for tab in (first, browser):
            (await tab.ask(action, **body)).raise_for_status()

    async def test(app):
        room = await (owner := Browser(app)).create()
        await twice(owner, "name", name="Ada")
        await twice(owner, "password", password="the first one")
        await twice(owner, "password", password=PASSWORD, current="the first one")
        brought = await (guest := Browser(app)).create()
        await twice(guest, "sign-in", name="Ada", password=PASSWORD)
        for browser, game in ((owner, brought), (guest, room)):
            assert (await browser.play(game))["yours"] == [0]
        await twice(guest, "sign-out")
        assert [await is_signed_in(it) for it in (owner, guest)] == [True, False]

    run(place, test)


def test_an_ended_cookie_changes_nothing_and_is_told_why(place):
    async def test(app):
        owner, elsewhere = await account(app), Browser(app)
        await signing_in(elsewhere)()
        replaced = owner.copy()
        await owner.ask("password", password="another one", current=PASSWORD)
        for old in (replaced, elsewhere):
            for answer in (
                await old.ask("password", password="a third one", current="another one"),
                await old.ask("remove-name"),
                await deleting(old)(),
            ):
                assert (answer.json()["error"], dict(answer.cookies)) == (SIGNED_OUT, {})

    run(place, test)
