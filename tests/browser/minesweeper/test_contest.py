"""The ordinary page, showing a game of a race or a daily board."""

import re

from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper
from tests.support import contests

MINE, SAFE = (2, 4), [(2, 5), (3, 4), (3, 5), (4, 3), (4, 4)]
OPENING = "000000 000111 0012HH 001HHH 001HHH"
HIDE_TAB = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def begin(page, server, **terms):
    game = Sweeper(page, server)
    page.goto(f"/minesweeper/{contests.plant(server, game.visit().room, **terms)}")
    game.shows(OPENING)
    return game


def kinds(game):
    return [event["kind"] for event in game.server.events(game.room)]


def test_a_mine_freezes_the_board_for_a_countdown_that_a_reload_keeps(page, server):
    game = begin(page, server)
    place = page.get_by_role("grid").bounding_box()
    game.click(*MINE)
    expect(page.locator(".freeze")).to_have_text(re.compile("[1-5]"))
    expect(page.locator("#announcements")).to_contain_text("You hit a mine. Wait")
    assert page.get_by_role("grid").bounding_box() == place
    game.click(*SAFE[0])
    game.flag(SAFE[1])
    game.says("you wait five seconds")
    game.reload()
    expect(page.locator(".freeze")).to_be_visible()
    expect(page.locator("#announcements")).to_contain_text("You can play again.")
    expect(page.locator(".freeze")).to_be_hidden()
    game.shows("000000 000111 0012XH 001HHH 001HHH")
    assert kinds(game).count("clicked") == 1
    for square in SAFE:
        game.click(*square)
    game.says("You won")
    table = page.get_by_role("link", name="See the day’s table")
    expect(table).to_have_attribute("href", "/daily?day=2026-01-01&level=#table")
    page.get_by_role("link", name="Watch replay").click()
    expect(page.locator("#findings")).to_be_visible(timeout=60_000)
    game.button("Play on from here, unranked").click()
    game.says("its layout has been played before")
    game.shows(OPENING)


def test_only_a_confirmed_give_up_ends_the_attempt(page, server):
    game = begin(page, server)
    room = game.room
    game.choose("Pause when the tab is hidden")
    for name in ("Hint", "Chances", "Pause", "Restart this layout", "Beginner"):
        expect(game.button(name)).to_be_hidden()
    game.button("New game").click(force=True)
    game.keys("F2 n Shift+R p u h o")
    page.evaluate(HIDE_TAB)
    game.keys("g")
    game.button("Keep playing").click()
    game.click(*SAFE[0])
    game.looks(*SAFE[0], "1")
    assert (game.room, kinds(game)[-3:]) == (room, ["clock_started", "clicked", "opened"])

    game.button("Give up").click()
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    game.says("You gave up. The mines and the replay stay hidden until the day is over.")
    game.shows("000000 000111 0012H1 001HHH 001HHH")
    expect(page.get_by_role("link", name="Watch replay")).to_be_hidden()
    expect(game.button("Restart this layout")).to_be_disabled()


def test_the_top_bar_leads_to_an_ordinary_game_and_the_lobby_back(page, server):
    game = begin(page, server, kind="race")
    room = game.room
    expect(page.get_by_role("link", name="Go to the race")).to_be_visible()
    game.click(*SAFE[0])
    game.looks(*SAFE[0], "1")
    page.locator("[data-game=minesweeper]").click()
    game.says("Start anywhere")
    page.goto("/")
    expect(page.locator(f"[href$='{room}']")).to_contain_text("6×5 race, 3 of 3 mines left")


def test_a_watcher_is_told_why_the_board_is_blank_and_sees_it_when_the_day_ends(open_page, server):
    player, watcher = (Sweeper(open_page(), server).visit() for _ in range(2))
    room = contests.plant(server, player.room)
    watcher.page.goto(f"/minesweeper/{room}")
    watcher.says("Its squares stay hidden until the day is over.")
    assert set(watcher.picture()) == {"H", " "}
    contests.end_secrecy(server, contests.board(contests.PLANTED).layout)
    player.page.goto(f"/minesweeper/{room}")
    watcher.shows(OPENING)
