"""One slip of a finger must not cost a game of Minesweeper, or give a puzzle away."""

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import OPENING, SPOIL_NEXT_GAME, Sweeper

pytestmark = pytest.mark.player_check

BACK = "Back to your game"


@pytest.fixture
def game(phone, server):
    game = Sweeper(phone, server).plant()
    game.cell(0, 0).tap()
    game.shows(OPENING)
    return game


def outcomes(game, room):
    return [it["outcome"] for it in game.server.events(room) if it["kind"] == "ended"]


def stop_event_clock(page):
    """Two presses in one place then make a double press, however slow the machine is."""
    page.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")


def tap_level(game, size):
    game.page.locator("[data-opens=sizes]").tap()
    game.page.locator(f"#sizes [data-size='{size}']").tap()


def move_on(game):
    """Digs five times in a new game, and waits until the old game's socket has done its work."""
    with game.page.expect_websocket() as opened:
        for _ in range(5):
            game.cell(0, 0).tap()
    if not opened.value.is_closed():
        opened.value.wait_for_event("close")
    expect(game.button(BACK)).to_be_hidden()


def replace(game):
    """Taps a level that no five digs can win, and returns the old game's room."""
    old = game.room
    tap_level(game, "30x16/170")
    game.moves_on_from(old)
    return old


def test_a_tap_on_the_face_is_taken_back_even_when_doubled(game):
    old = game.room
    game.button("New game").tap()
    game.button("New game").tap()
    game.moves_on_from(old)
    game.button(BACK).tap()
    game.page.wait_for_url(f"**/{old}")
    game.shows(OPENING)
    game.cell(2, 4).tap()
    game.looks(2, 4, "1")
    expect(game.button(BACK)).to_be_hidden()


def test_a_tap_on_a_level_is_taken_back_after_a_stray_dig(game):
    old = replace(game)
    stray = game.room
    game.cell(0, 0).tap()
    game.says("Tap to dig")
    game.button(BACK).tap()
    game.page.wait_for_url(f"**/{old}")
    game.shows(OPENING)
    assert (outcomes(game, old), outcomes(game, stray)) == ([], ["abandoned"])


def test_the_way_back_outlasts_a_stray_game_that_is_lost(game):
    old = replace(game)
    game.page.set_viewport_size({"width": 375, "height": 553})
    game.cell(0, 0).tap()
    game.says("Tap to dig")
    game.cell(*min(game.server.mines(game.room), key=sum)).tap()
    game.says("You hit a mine")
    game.keys("g")
    game.says("and lost")
    expect(game.button(BACK)).to_be_in_viewport(ratio=1)
    for button in game.page.locator(".offers .button:visible").all():
        assert button.evaluate("it => it.scrollWidth <= it.clientWidth")
    game.button(BACK).tap()
    game.page.wait_for_url(f"**/{old}")


def test_steady_quick_presses_are_not_all_taken_for_double_presses(page):
    page.goto("/")
    script = """async () => {
      const { isSecondPress } = await import("/static/lib/presses.js");
      const began = performance.now();
      return [0, 200, 400, 600, 800].map((delay) => {
        const press = new KeyboardEvent("keydown", { key: "h" });
        dispatchEvent(Object.defineProperty(press, "timeStamp", { value: began + delay }));
        return isSecondPress();
      });
    }"""
    assert page.evaluate(script) == [False, True, False, True, False]


def test_the_old_game_ends_once_the_new_one_is_under_way(game):
    old = replace(game)
    move_on(game)
    assert outcomes(game, old) == ["abandoned"]


def test_an_old_game_that_went_on_in_another_tab_stays_open(game):
    old = replace(game)
    other = Sweeper(game.page.context.new_page(), game.server)
    other.page.goto(f"/minesweeper/{old}")
    other.cell(2, 4).tap()
    other.looks(2, 4, "1")
    move_on(game)
    assert outcomes(game, old) == []


def test_a_refused_new_game_leaves_the_old_one_on_show(game):
    game.page.evaluate(SPOIL_NEXT_GAME)
    game.page.route("**/api/games", lambda it: it.fulfill(status=400, json={"error": "No room."}))
    game.button("New game").tap()
    game.says("No room.")
    game.shows(OPENING)
    expect(game.button(BACK)).to_be_hidden()


def test_f2_on_a_touch_screen_ends_the_game_at_once(game):
    old = game.room
    game.keys("F2")
    game.moves_on_from(old)
    expect(game.button(BACK)).to_be_hidden()
    game.page.goto(f"/minesweeper/{old}")
    game.says("left unfinished")


def test_a_tap_on_restart_asks_first(game):
    game.button("Restart this layout").tap()
    game.button("Keep playing").tap()
    assert outcomes(game, game.room) == []
    game.button("Restart this layout").tap()
    game.button("Restart").tap()
    game.looks(0, 0, "S")


def test_taps_where_the_switch_and_the_help_were_do_nothing_after_a_mine(game):
    boxes = [
        it.bounding_box() for it in game.page.locator("#tool label, .help-buttons button").all()
    ]
    game.cell(2, 3).tap()
    game.says("Avoidable")
    for box in boxes:
        game.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    game.button("Undo").tap()
    game.shows(OPENING)


def test_a_double_click_on_give_up_stays_on_the_lost_game(open_page, server):
    game = Sweeper(open_page(), server).begin()
    game.click(2, 3)
    game.says("Avoidable")
    address = game.page.url
    stop_event_clock(game.page)
    game.button("Give up").click()
    expect(game.button("Play again")).to_be_visible()
    game.page.mouse.down(click_count=2)
    game.page.mouse.up(click_count=2)
    game.says("You lost")
    assert game.page.url == address


def test_the_nf_notice_never_hides_a_hint_and_goes_with_its_setting(page, server):
    game = Sweeper(page, server).begin()
    notice, advice = page.get_by_text("NF mode is on"), page.locator("#advice")
    game.choose("NF mode")
    game.flag((2, 3))
    expect(notice).to_be_visible()
    game.button("Hint").click()
    expect(advice).to_be_visible()
    expect(notice).to_be_hidden()
    game.flag((2, 3))
    expect(notice).to_be_visible()
    expect(advice).to_be_visible()
    game.choose("NF mode", on=False)
    expect(notice).to_be_hidden()


@pytest.mark.parametrize("how", ["mouse", "key"])
def test_a_double_press_on_a_puzzles_hint_only_shows_it(page, how):
    page.goto("/puzzles")
    expect(page.locator("#status")).to_contain_text("left to light")
    hint = page.locator("#hint")
    stop_event_clock(page)
    press = hint.click if how == "mouse" else lambda: page.keyboard.press("h")
    press()
    expect(hint).to_have_text("Write it in")
    press()
    assert hint.inner_text() == "Write it in"
    expect(page.locator("#undo")).to_be_disabled()
