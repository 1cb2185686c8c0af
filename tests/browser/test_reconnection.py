"""A network that is cut, a reload meanwhile, and a browser that lets no WebSocket through."""

import pytest
from playwright.sync_api import expect

from tests.browser.flags.page import FlagsPage
from tests.browser.friends_page import Visitor
from tests.browser.minefield.page import MinefieldPage
from tests.browser.minesweeper.page import OPENING, Sweeper
from tests.browser.puzzles.test_play import GAME_ID, LAMPS, square
from tests.flags.fields import MINES
from tests.support.client import Client

SAVED = "Reconnecting… Your game is saved."
UNSAVED = "Reconnecting… Your latest moves are not saved yet. Keep this page open."
TAP = """
window.sockets = [];
WebSocket = class extends WebSocket {
  constructor(url) { sockets.push(super(url)); }
};"""


def cut(page):
    page.context.set_offline(True)
    page.evaluate("sockets.at(-1).close()")
    expect(page.locator("#offline")).to_be_visible()


def leave(page):
    """Leaves before the network is back, so that only the tab's storage holds the moves."""
    address = page.url
    page.route("**/away", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto("/away")
    page.context.set_offline(False)
    return address


def kept(page):
    return page.evaluate("Object.entries(sessionStorage).filter(([key]) => key.includes('unsent'))")


def count(server, room, kind):
    return sum(event["kind"] == kind for event in server.events(room))


def become(page, cookies):
    page.context.clear_cookies()
    page.context.add_cookies(cookies)


@pytest.fixture
def page(page):
    page.context.add_init_script(TAP)
    return page


@pytest.mark.player_check
def test_puzzle_marks_outlast_a_reload_and_count_once_in_a_duplicated_tab(page, server):
    puzzle = page.request.post("/api/puzzles/load", data={"game_id": GAME_ID}).json()
    page.goto(puzzle["address"])
    expect(page.locator("#status")).to_contain_text("left to light")
    cut(page)
    expect(page.locator("#offline")).to_have_text(SAVED)
    for lamp in LAMPS[:5]:
        square(page, *lamp).click()
    expect(page.locator("#offline")).to_have_text(UNSAVED)
    copied = kept(page)

    page.goto(leave(page))
    twin = page.context.new_page()
    twin.goto("/puzzles/rules")
    twin.evaluate("items => items.forEach((item) => sessionStorage.setItem(...item))", copied)
    twin.goto(page.url)
    for tab in (page, twin):
        expect(tab.get_by_role("gridcell", name=", lamp")).to_have_count(5)
        expect(tab.locator("#offline")).to_be_hidden()
        assert kept(tab) == []
    assert count(server, puzzle["id"], "marked") == 5


def test_minesweeper_clicks_wait_for_their_own_player(page, server):
    game = Sweeper(page, server).begin()
    cut(page)
    game.flag((2, 3))
    game.click(2, 4)
    address, owner = leave(page), page.context.cookies()
    become(page, [])
    page.goto(address)
    game.shows(OPENING)
    expect(page.locator("#offline")).to_be_hidden()
    become(page, owner)
    page.reload()
    game.shows("00000 00111 012F1 01HHH 01HHH")


def test_a_minefield_step_outlasts_a_reload(page, server):
    game = MinefieldPage(page, server).plant([2, 3, 4], rolls=[5, 6, 2])
    game.settle()
    cut(page)
    game.click("home", (5, 0))
    expect(page.locator("#offline")).to_have_text(UNSAVED)
    page.goto(leave(page))
    game.expect_label((5, 0), "your marker")
    assert count(server, game.room, "moved") == 1


@pytest.mark.parametrize("meanwhile", [None, "open", "resign"])
def test_a_flags_move_outlasts_a_reload_unless_the_game_has_moved_on(page, server, meanwhile):
    game = FlagsPage(page, server).two_people().plant()
    room, elsewhere = game.room, Client(server)
    elsewhere.http.cookies["sapper"] = page.context.cookies()[0]["value"]
    cut(page)
    game.at(MINES[0]).click()
    expect(page.locator("#offline")).to_have_text(UNSAVED)
    address = leave(page)
    if meanwhile:
        elsewhere.play(room, meanwhile, **({"square": MINES[1]} if meanwhile == "open" else {}))
    game.open(address)
    if meanwhile:
        expect(page.locator("#offline")).to_contain_text("could no longer be played")
    assert page.locator("#offline").is_visible() == bool(meanwhile)
    row, col = MINES[0]
    assert (game.rows()[row][col] == "A") == (meanwhile is None)
    assert kept(page) == []


def test_an_unsent_move_is_not_played_for_the_rival_who_signs_in(page, open_page, server):
    ann, bo = Visitor(page), Visitor(open_page())
    bo.accept(ann.invite_on_terms("flags", {}), "Bo")
    expect(ann.rival).to_contain_text("Bo")
    cut(page)
    ann.press("Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#offline")).to_have_text(UNSAVED)
    become(page, bo.page.context.cookies())
    page.context.set_offline(False)
    expect(page.get_by_text("Another player is signed in now")).to_be_visible()
    page.reload()
    expect(ann.rival).to_contain_text("Ann")
    assert page.evaluate("asked.size") == 0
    assert count(server, ann.room, "match.ended") == 0


def test_clicks_in_a_game_that_is_not_yet_made_are_not_called_saved(page, server):
    game = Sweeper(page, server).begin()
    game.click(2, 3)
    game.button("Undo").wait_for()
    cut(page)
    game.keys("F2")
    game.click(0, 0)
    expect(page.locator("#offline")).to_have_text(UNSAVED)
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    expect(game.cell(0, 0)).not_to_have_attribute("data-look", "H")


def test_no_socket_is_tried_until_a_request_is_answered(page, server):
    game = Sweeper(page, server).begin()
    cut(page)
    game.flag((2, 3))
    for _ in range(2):
        page.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
    assert page.evaluate("sockets.length") == 1
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()
    assert page.evaluate("sockets.length") == 2


@pytest.mark.parametrize("name", ["study.local", None])
def test_a_page_says_when_requests_work_and_no_socket_opens(page, server, name):
    game = Sweeper(page, server).begin()
    page.add_init_script("""window.blocked = true;
        WebSocket = class extends WebSocket {
          constructor(url) { super(url); if (blocked) this.close(); }
        };""")
    if name:
        page.route("**/healthz", lambda route: route.fulfill(headers={"Sapper-Local-Name": name}))
    page.reload()
    banner = page.locator("#offline")
    expect(banner).to_contain_text("live connection does not open")
    expect(banner).to_be_visible()
    links = banner.get_by_role("link").evaluate_all("links => links.map((link) => link.href)")
    assert links == ([page.url.replace("127.0.0.1", name)] if name else [])
    page.evaluate("blocked = false")
    game.shows(OPENING)
    expect(banner).to_be_hidden()
