"""Whole games, and their endings, through each kind of input."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.minefield.page import PLAY_ON, MinefieldPage

THREE_OFF = ["off"] * 3


def test_the_page_opens_on_a_game_against_the_computer(page, server):
    game = MinefieldPage(page, server).open()
    assert re.search(r"/minefield/\w+$", page.url)
    expect(game.status).to_contain_text("Your turn")
    expect(page.get_by_role("grid")).to_have_count(1)
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#round")).to_contain_text("Normal")
    page.set_viewport_size({"width": 820, "height": 1180})
    expect(game.end_turn).to_be_in_viewport(ratio=0.99)
    assert game.end_turn.bounding_box()["width"] > 120
    for at, label in enumerate(game.labels()):
        assert re.match(rf"Row {at // 6 + 1}, column {at % 6 + 1}, shows [1-6]", label)


@pytest.mark.parametrize("way", ["click", "drag", "tap", "swipe", "keys"])
def test_winning(request, server, way):
    page = request.getfixturevalue("phone" if way in ("tap", "swipe") else "page")
    game = MinefieldPage(page, server).plant([3, 1, 1], south=[*THREE_OFF, (1, 1)])
    getattr(game, way)((1, 1), (0, 1))
    game.expect_label((0, 1), "your marker, can move")
    expect(game.at("off")).to_have_attribute("aria-label", re.compile("open move"))
    getattr(game, way)((0, 1), "off")
    expect(page.get_by_role("status")).to_have_text("You won, by 4 markers to 0, in round 1.")
    expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("way", ["click", "tap", "keys"])
def test_losing_and_playing_again(request, server, way):
    page = request.getfixturevalue("phone" if way == "tap" else "page")
    game = MinefieldPage(page, server)
    game.plant([2, 3, 4], north=[*THREE_OFF, (5, 0)], rolls=[None, 1])

    def press(button):
        return button.press("Enter") if way == "keys" else getattr(button, way)()

    expect(page.locator("#tip")).to_be_visible()
    getattr(game, way)("home", (5, 5))
    game.expect_label((5, 5), "your marker")
    press(game.end_turn)
    expect(game.status).to_contain_text("Computer won, by 4 markers to 0")
    expect(page.get_by_role("link", name="Watch replay")).to_be_in_viewport(ratio=0.99)
    lost = page.url
    press(page.get_by_role("button", name="Play again"))
    expect(game.status).to_contain_text("Your turn")
    assert page.url != lost


def test_a_whole_short_game(page, server):
    game = MinefieldPage(page, server).open().new_game("Short game")
    expect(page.locator("#aim")).to_contain_text("2 markers")
    page.wait_for_function(PLAY_ON, polling=10, timeout=120_000)
    last = server.events(game.room)[-1]
    assert last["kind"] == "won"
    winner = "You" if last["side"] == "south" else "Computer"
    expect(game.status).to_contain_text(f"{winner} won, by 2 markers")


def test_two_people_have_names_that_stay_text(page, server):
    game = MinefieldPage(page, server).two_people(("<b>x</b>", "Zoë"))
    game.plant([2, 3, 4], rolls=[2])
    expect(game.status).to_contain_text("<b>x</b>\u2019s turn")
    page.keyboard.press("e")
    expect(game.status).to_contain_text("Zoë\u2019s turn")
    game.at((0, 0)).click()
    expect(game.log).to_contain_text("Zoë entered on a 2.")
    expect(page.locator("main b")).to_have_count(0)

    game.open()
    expect(game.at("home", "north")).to_contain_text("Computer")
    expect(page.locator("input[name=north]")).to_have_value("Zoë")


def test_a_game_outlasts_a_reload_a_dropped_socket_and_a_killed_server(page, server):
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { window.socket = super(url); } }"
    )
    game = MinefieldPage(page, server).plant([2, 3, 4], rolls=[5, 6, 2])
    game.click("home", (5, 0))
    game.expect_label((5, 0), "your marker")
    log = game.log.inner_text()
    page.reload()
    game.expect_label((5, 0), "your marker")
    assert game.log.inner_text() == log

    game.at("home").click()
    with page.expect_websocket() as reopened:
        page.evaluate("socket.close()")
    reopened.value.wait_for_event("framereceived")
    game.at((5, 1)).click()
    game.expect_label((5, 1), "your marker")
    game.settle()

    server.kill()
    try:
        game.click("home", (5, 2))
        expect(page.locator("#offline")).to_be_visible()
    finally:
        server.start()
    game.expect_label((5, 2), "your marker")
    moves = [event for event in server.events(game.room) if event["kind"] == "moved"]
    assert [move["target"] for move in moves] == [[5, 0], [5, 1], [5, 2]]


def test_a_watcher_is_told_so_and_sees_the_moves(page, open_page, server):
    game = MinefieldPage(page, server).plant([2, 3, 4])
    watcher = MinefieldPage(open_page(), server).open(page.url)
    expect(watcher.note).to_contain_text("You are watching")
    expect(watcher.end_turn).to_be_disabled()
    game.click("home", (5, 0))
    watcher.expect_label((5, 0), "Blue.s marker$")


def test_north_sees_the_board_from_its_own_side(page, server):
    game = MinefieldPage(page, server).open()
    wish = {"game": "minefield", "options": {}, "seats": [{"computer": "easy"}, {}]}
    post = "wish => fetch('/api/games', {method: 'POST', body: JSON.stringify(wish)})"
    game.open(page.evaluate(f"{post}.then(it => it.json())", wish)["address"])
    game.plant([3, 4, 4], turn="north")
    expect(page.locator("[data-edge=near] [data-place=home]")).to_contain_text("You")
    game.at((5, 4)).click()
    game.expect_label((5, 4), "Row 6, column 5, shows 3, your marker")
    moves = [event for event in server.events(game.room) if event["kind"] == "moved"]
    assert moves[0]["target"] == [0, 1]
