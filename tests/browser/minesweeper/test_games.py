"""Sizes, settings, and games that go on through interruptions."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import LAST_SAFE, OPENING, WON, Sweeper

HIDE_TAB = """() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def game(page, server):
    return Sweeper(page, server)


def test_the_address_sets_the_size_and_becomes_the_games_own(game, page):
    for size, squares, mines in [("30x16/99", 480, "99"), ("advanced", 256, "40")]:
        game.visit(size)
        assert game.server.events(game.room)[0]["kind"] == "started"
        expect(page.get_by_role("gridcell")).to_have_count(squares)
        expect(page.locator("#mines-left")).to_have_text(mines)
        expect(page.get_by_role("grid")).to_be_in_viewport(ratio=1)
    page.goto("/minesweeper")
    expect(page.get_by_role("gridcell")).to_have_count(256)


def test_a_bad_size_in_the_address_is_explained_beside_a_playable_game(game):
    game.visit("5x5/25").says("from 0 to 24 mines")
    game.visit("<b>big</b>").says("'<b>big</b>' is not a size")
    game.click(8, 8)
    game.looks(8, 8, re.compile(r"\d"))


@pytest.mark.player_check
def test_a_bad_custom_size_names_the_range_and_keeps_the_game(game, page):
    room = game.begin().room
    page.get_by_title("All levels and custom sizes").click()

    def submit(*values):
        for name, value in zip(["Width", "Height", "Mines"], values, strict=True):
            page.get_by_role("textbox", name=name).fill(value)
        game.keys("Enter")

    for bad in ["10000", "0", "-1", "2.5", "", "nine"]:
        submit(bad, bad, "3")
        expect(page.locator("#size-message")).to_contain_text("from 2 to 100")
    for bad in ["25", "-1", "2.5", "", "nine"]:
        submit("5", "5", bad)
        expect(page.locator("#size-message")).to_contain_text("from 0 to 24 mines")
    assert (game.room, game.picture()) == (room, OPENING)
    submit("10", "4", "10")
    expect(page.locator("#size-message")).to_contain_text("25.0%")
    expect(page.get_by_role("gridcell")).to_have_count(40)
    game.says("it has a custom size")


@pytest.mark.parametrize("rule", ["Safe", "Guaranteed opening"])
@pytest.mark.player_check
def test_the_first_click_is_safe_on_the_fullest_boards(game, rule):
    game.visit().choose(rule)
    for size, centre, room_for_an_opening in [
        ("5x5/24", (2, 2), False),
        ("2x2/3", (1, 1), False),
        ("30x24/667", (12, 15), True),
    ]:
        game.visit(size).click(*centre)
        game.looks(*centre, re.compile(r"\d"))
        if rule != "Safe" and room_for_an_opening:
            game.looks(*centre, "0")
        elif rule != "Safe":
            game.says("Too many mines for an opening")


@pytest.mark.player_check
def test_flags_outlast_a_new_first_click_rule_zoom_and_resizing(game, page):
    old = game.visit("16x16/99").room
    game.flag((0, 0))
    game.choose("Guaranteed opening")
    game.moves_on_from(old)
    game.flag((15, 0))
    game.click(8, 8)
    game.looks(8, 8, "0")
    later = min(game.server.mines(game.room) - {(0, 0), (15, 0), (15, 15)})
    game.flag(later)
    side = game.cell(0, 0).bounding_box()["width"]
    game.keys("- -")
    page.set_viewport_size({"width": 1000, "height": 800})
    assert game.cell(0, 0).bounding_box()["width"] < side
    game.flag((15, 15))
    before = [("right", 0, 0), ("right", 15, 0), ("left", 8, 8), ("right", *later)]
    assert game.clicks() == [*before, ("right", 15, 15)]
    for square in ((0, 0), (15, 0), later):
        game.looks(*square, "F")
    expect(page.locator("#mines-left")).to_have_text(str(99 - game.picture().count("F")))


@pytest.mark.player_check
def test_a_pause_hides_the_board_and_stops_the_clock(game, page):
    game.begin().button("Pause").click()
    game.shows("HHHHH HHHHH HHHHH HHHHH HHHHH")
    game.says("it was paused")
    seconds = page.locator("#seconds").inner_text()
    game.click(2, 3)
    page.clock.install()
    game.reload()
    page.clock.fast_forward(20_000)
    expect(page.locator("#seconds")).to_have_text(seconds)
    game.button("Resume").click()
    game.shows(OPENING)
    assert game.clicks() == [("left", 0, 0)]


def test_a_second_pause_on_its_way_is_no_news(game, page):
    game.begin().button("Pause").evaluate("it => { it.click(); it.click(); }")
    game.says("Paused")
    page.wait_for_timeout(300)  # For the second answer.
    game.says("Paused")


@pytest.mark.player_check
def test_a_hidden_tab_keeps_true_time_unless_it_is_set_to_pause(game, page):
    page.clock.install()
    game.begin()
    page.evaluate(HIDE_TAB)
    page.clock.fast_forward(20_000)
    game.until("Number(document.querySelector('#seconds').textContent) >= 19")
    game.choose("Pause when the tab is hidden")
    game.shows(OPENING)
    page.evaluate(HIDE_TAB)
    game.says("Paused")


@pytest.mark.player_check
def test_a_death_is_undone_and_remembered_through_a_killed_server(game, page, server):
    game.begin().click(2, 3)
    game.shows("00000 00111 012XH 01HHH 01HHH")
    game.button("Undo").click()
    game.shows(OPENING)
    server.kill()
    try:
        game.click(*LAST_SAFE[0])
    finally:
        server.start()
    game.shows("00000 00111 012H1 01HHH 01HHH")
    game.reload()
    expect(page.locator("#seconds")).not_to_have_text(page.locator("#seconds").inner_text())
    for square in LAST_SAFE[1:]:
        game.click(*square)
    game.shows(WON)
    expect(page.locator("#deaths")).to_have_text("1")
    game.says("Does not count for rankings: a move was taken back")


def test_clicks_on_a_dropped_socket_count_once(game, page):
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); window.socket = this; }
    }""")
    game.begin()
    page.evaluate("socket.close()")
    game.flag((2, 3))
    game.click(2, 4)
    game.shows("00000 00111 012F1 01HHH 01HHH")
    assert game.clicks() == [("left", 0, 0), ("right", 2, 3), ("left", 2, 4)]


def test_with_undo_switched_off_in_mid_game_a_death_is_final(game):
    game.begin().choose("Undo after a death", on=False)
    game.click(2, 3)
    game.shows("00000 00111 012XH 01*HH 01HH*")
    expect(game.button("Undo")).to_be_hidden()


@pytest.mark.player_check
def test_nf_mode_places_no_flag_and_a_removed_flag_is_not_nf(game):
    game.begin().flag((2, 3), (2, 3))
    game.choose("NF mode")
    game.flag((2, 3))
    game.says("NF mode is on")
    game.shows(OPENING)
    for square in LAST_SAFE:
        game.click(*square)
    game.says(re.compile(r"You won in [\d.]+ seconds\."))


def test_a_restart_after_a_death_keeps_the_layout(game):
    old = game.begin().room
    game.click(2, 3)
    game.says("You hit a mine")
    game.keys("Shift+R")
    game.click(0, 0)
    game.moves_on_from(old)
    game.shows(OPENING)


def test_a_theme_and_a_square_size_last(game):
    game.visit("intermediate").choose("Classic")
    expect(game.cell(15, 15)).to_be_in_viewport(ratio=0.95)  # Centring can cost half a pixel.
    expect(game.page.locator(".scroller")).to_have_attribute("data-more", "")
    game.choose("Garden")
    game.keys("-")
    side = game.cell(0, 0).bounding_box()["width"]
    game.reload()
    expect(game.cell(0, 0)).to_have_css("background-image", re.compile("garden"))
    assert game.cell(0, 0).bounding_box()["width"] == side


def test_the_garden_theme_speaks_of_flowers(game):
    game.begin().choose("Garden")
    game.says("A number counts the flowers around it.")
    game.click(2, 3)
    game.says("You hit a flower. Avoidable")


def test_a_watcher_follows_the_game_and_cannot_play(game, open_page, server):
    watcher = Sweeper(open_page(), server)
    watcher.page.goto(game.begin().page.url)
    watcher.says("You are watching")
    watcher.click(2, 3)
    game.click(2, 4)
    watcher.shows("00000 00111 012H1 01HHH 01HHH")
    watcher.button("Play your own").click()
    watcher.moves_on_from(game.room)
    assert game.clicks() == [("left", 0, 0), ("left", 2, 4)]


def test_the_rules_lead_back_to_the_game_in_hand(page, server):
    game = Sweeper(page, server).begin()
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Back to your game").click()
    game.shows(OPENING)


def test_a_phone_is_told_when_there_is_more_board(phone, server):
    game = Sweeper(phone, server).visit("40x30/200")
    game.says("Drag to see more")
    expect(game.visit("beginner").status).not_to_contain_text("Drag")
