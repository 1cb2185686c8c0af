"""The lobby's list of games that anyone may join."""

import pytest
from playwright.sync_api import expect

from tests.browser.friends_page import Visitor
from tests.support.client import Client
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Every visitor sees the same list, so these tests need a server to themselves."""
    running = Server(tmp_path_factory.mktemp("lobby") / "sapper.db")
    yield running
    running.kill()


def open_lobby(page):
    page.clock.install()
    page.goto("/")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    return page.get_by_role("region", name="Waiting for players")


def refresh(page):
    with page.expect_response("**/open-games") as answer:
        page.clock.run_for(4000)
    answer.value.finished()


def test_a_stranger_finds_a_listed_invitation_and_takes_it(page, phone):
    waiting = open_lobby(phone)
    expect(waiting.get_by_text("Nobody is waiting")).to_be_visible()
    ann = Visitor(page)
    page.goto("/flags?friend")
    page.get_by_role("textbox", name="Your name").fill("<i>Ann</i>")
    expect(page.get_by_label("List it in the lobby")).not_to_be_checked()
    page.get_by_label("List it in the lobby").check()
    ann.press("Get a link")
    expect(ann.button("Copy link")).to_be_visible()

    refresh(phone)
    expect(waiting.get_by_text("Nobody is waiting")).to_be_hidden()
    phone.get_by_role("link", name="See who is waiting").tap()
    waiting.get_by_role("link", name="Flags · <i>Ann</i>").tap()
    Visitor(phone).press("Accept")
    expect(ann.button("Copy link")).to_be_hidden()
    expect(open_lobby(page).get_by_role("link")).to_have_count(0)


def test_no_entry_moves_while_the_list_is_on_the_screen(phone, server):
    host = Client(server)

    def invite(name):
        body = {"game": "flags", "seats": [{"name": name}, {"friend": True}], "listed": True}
        return host.http.post("/api/games", json=body).json()["id"]

    rooms = {name: invite(name) for name in ("Cy", "Di")}
    waiting = open_lobby(phone)
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    cy, di, ed, flo = (
        waiting.get_by_role("link", name=f"· {name}") for name in ("Cy", "Di", "Ed", "Flo")
    )
    cy_box, di_box = cy.bounding_box(), di.bounding_box()

    host.play(rooms.pop("Di"), "resign")
    rooms["Ed"] = invite("Ed")
    refresh(phone)
    expect(di).to_be_hidden()
    assert (cy.bounding_box(), ed.bounding_box()["y"] > cy_box["y"]) == (cy_box, True)

    rooms["Flo"] = invite("Flo")
    refresh(phone)
    assert (cy.bounding_box(), flo.bounding_box()) == (cy_box, di_box)
    for room in rooms.values():
        host.play(room, "resign")
