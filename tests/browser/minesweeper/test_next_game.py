"""The next game starts over the open socket, and over HTTP if that socket fails."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import text

from tests.browser.minesweeper.page import Sweeper
from tests.support.server import connected, eventually
from tests.support.slow_link import SlowLink

GAMES_OF_PLAYER = text(
    "SELECT room FROM seats WHERE player = (SELECT player FROM seats WHERE room = :room)"
)
NOTE_REQUEST = """() => {
  const real = fetch;
  window.fetch = (path, request) => {
    window.asked ||= path === "/api/games";
    return real(path, request);
  };
}"""


@pytest.fixture
def link(server):
    with SlowLink(server.port, round_trip_ms=0).running() as running:
        yield running


@pytest.fixture
def game(open_page, server, link):
    return Sweeper(open_page(base_url=link.url), server).visit("expert")


def clicks_by_game(server, room):
    """The squares clicked in each game of this room's player."""
    with connected(server.database) as connection:
        rooms = list(connection.scalars(GAMES_OF_PLAYER, {"room": room}))
    return {
        room: [tuple(it["square"]) for it in server.events(room) if it["kind"] == "clicked"]
        for room in rooms
    }


def dig(game, row, col):
    game.click(row, col)
    expect(game.cell(row, col)).not_to_have_attribute("data-look", "H")


def test_new_games_and_restarts_need_no_request_and_no_new_socket(game):
    page, opened, steps = game.page, [], game.page.evaluate("history.length")
    page.on("websocket", lambda socket: opened.append(socket.url))
    page.on("request", lambda it: it.url.endswith(("/games", "/again")) and opened.append(it.url))
    game.keys("F2 F2")
    dig(game, 1, 1)
    first = game.room
    game.button("Restart this layout").click()
    game.moves_on_from(first)
    dig(game, 1, 1)
    assert game.server.mines(game.room) == game.server.mines(first)
    assert (opened, page.evaluate("history.length")) == ([], steps)
    picture = game.picture()
    game.reload()
    game.shows(picture)


@pytest.mark.player_check
@pytest.mark.parametrize("noticed", [True, False])
def test_starts_whose_answers_are_lost_make_each_game_and_click_once(game, link, server, noticed):
    first = game.room
    dig(game, 0, 0)
    game.page.evaluate(NOTE_REQUEST)
    link.loses_answers = True
    for square in (1, 1), (2, 2):
        game.keys("F2")
        game.click(*square)
    eventually(lambda: [(2, 2)] in clicks_by_game(server, first).values())
    if not noticed:  # The page gives up on the silent socket by itself.
        game.until("window.asked")
    link.cut()
    expect(game.cell(2, 2)).not_to_have_attribute("data-look", "H")
    clicks = clicks_by_game(server, first)
    assert sorted(clicks.values()) == [[(0, 0)], [(1, 1)], [(2, 2)]]
    assert clicks[game.room] == [(2, 2)]
    expect(game.page.locator("#offline")).to_be_hidden()
