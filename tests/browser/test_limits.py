from contextlib import ExitStack

from playwright.sync_api import expect

from sapper.server.gate import limits
from tests.browser.flags.page import FlagsPage
from tests.browser.minesweeper.page import SPOIL_NEXT_GAME, Sweeper
from tests.flags.fields import MINES
from tests.support.client import Client


def test_a_page_past_a_limit_says_why_waits_and_loses_no_click(page, server):
    player, sockets, banner = Client(server), [], page.locator("#offline")
    other = player.create("minesweeper")
    cookie = {"name": "sapper", "value": player.http.cookies["sapper"], "url": server.url}
    page.context.add_cookies([cookie])
    page.on("websocket", lambda socket: sockets.append(socket))
    busy = {"status": 429, "headers": {"Retry-After": "2"}, "json": {"error": "Too many games."}}
    page.route("**/api/games", lambda route: route.fulfill(**busy), times=1)

    with ExitStack() as tabs:
        for _ in range(limits.SOCKETS.player):
            tabs.enter_context(player.join(other))
        page.goto("/minesweeper?size=expert")
        expect(banner).to_have_text("Too many games.")
        expect(banner).to_contain_text("You have too many open games")
        expect(banner).to_be_visible()
    expect(banner).to_be_hidden()
    assert len(sockets) <= 3

    game = Sweeper(page, server)
    page.route("**/api/games", lambda route: route.fulfill(**busy), times=1)
    page.evaluate(SPOIL_NEXT_GAME)
    first = game.room
    game.click(4, 4)
    assert server.mines(first)
    game.keys("F2")
    game.click(4, 4)
    page.wait_for_url(lambda url: first not in url)
    expect(game.cell(4, 4)).not_to_have_attribute("data-look", "H")
    assert server.mines(game.room)


def test_a_refused_new_game_is_still_explained_once_the_old_one_is_back(page, server):
    game = FlagsPage(page, server).two_people().plant(*MINES[:26])
    busy = {"status": 429, "headers": {"Retry-After": "60"}, "json": {"error": "Too many games."}}
    page.route("**/again", lambda route: route.fulfill(**busy))
    page.get_by_role("button", name="Play again").click()
    expect(game.status).to_contain_text("won")
    expect(game.note).to_have_text("Too many games.")

    busy["json"] = {"error": "The database is away."}
    page.evaluate("() => { WebSocket = class extends EventTarget { close() {} }; }")
    page.get_by_role("button", name="Play again").click()
    expect(game.note).to_have_text("The database is away.")
