"""Minesweeper by mouse, touch and keyboard."""

import re
from itertools import permutations, product

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import LAST_SAFE, OPENING, WON, Fingers, Sweeper


@pytest.fixture
def game(page, server):
    return Sweeper(page, server).begin()


def test_a_mouse_wins(game):
    for square in LAST_SAFE:
        game.click(*square)
    game.shows(WON)
    game.says(re.compile(r"You won in \d+\.\d{3} seconds, with no flags"))
    expect(game.page.get_by_role("timer")).to_contain_text(re.compile(r"\d\.\d{3}"))


@pytest.mark.player_check
def test_a_mouse_loses_and_each_square_says_what_it_is(game):
    frame = game.page.get_by_role("grid").bounding_box()
    game.flag((4, 2), (3, 2))
    game.click(2, 3)
    game.shows("00000 00111 012XH 01FHH 01FHH")
    assert game.page.get_by_role("grid").bounding_box() == frame
    hidden_mine, hidden_safe = (game.cell(4, col).evaluate("it => it.outerHTML") for col in (4, 3))
    assert hidden_mine.replace("column 5", "column 4") == hidden_safe
    game.button("Give up").click()
    game.shows("00000 00111 012XH 01FHH 01WH*")
    game.says("lost")
    labels = [cell.get_attribute("aria-label") for cell in game.page.get_by_role("gridcell").all()]
    assert labels[12:15] == [
        "Row 3, column 3, number 2",
        "Row 3, column 4, exploded mine",
        "Row 3, column 5, covered",
    ]
    assert [labels[n].split(", ")[2] for n in (0, 17, 22, 24)] == [
        "empty",
        "flag",
        "wrong flag",
        "mine",
    ]


def test_a_release_draws_nothing_until_its_answer_comes(game):
    """Otherwise Chrome would hold the answer back for a frame."""
    game.point(2, 4)
    game.page.mouse.down()
    expect(game.sunk).to_have_count(1)
    game.page.evaluate("""() => {
      window.changes = [];
      WebSocket.prototype.send = () => { window.sent = true; };
      new MutationObserver((found) => changes.push(...found.map((it) => it.attributeName)))
        .observe(document.body, { attributes: true, subtree: true });
    }""")
    game.page.mouse.up()
    game.until("window.sent")
    assert set(game.page.evaluate("changes")) <= {"tabindex"}


def test_a_square_sinks_on_press_and_sliding_off_cancels(game):
    mouse = game.page.mouse
    game.point(2, 3)
    mouse.down()
    expect(game.cell(2, 3)).to_have_attribute("data-pressed", "")
    mouse.move(5, 500)
    expect(game.sunk).to_have_count(0)
    mouse.up()
    assert game.clicks() == [("left", 0, 0)]


@pytest.mark.player_check
def test_both_buttons_chord_once_in_any_order_and_never_off_the_board(game):
    mouse = game.page.mouse
    for presses, releases in product(permutations(["left", "right"]), repeat=2):
        game.point(2, 2)
        for button in presses:
            mouse.down(button=button)
        expect(game.sunk).to_have_count(9)
        for button in releases:
            mouse.up(button=button)
        expect(game.sunk).to_have_count(0)
    mouse.down(button="left")
    mouse.down(button="right")
    mouse.move(5, 500)
    mouse.up(button="left")
    mouse.up(button="right")
    expect(game.sunk).to_have_count(0)
    assert game.clicks() == [("left", 0, 0), *[("chord", 2, 2)] * 4]
    game.shows(OPENING)


@pytest.mark.player_check
def test_a_chord_needs_the_right_number_of_flags_and_trusts_them(game):
    def chord():
        game.click(2, 2, button="middle")
        expect(game.sunk).to_have_count(0)
        return game.picture()

    game.flag((2, 3))
    assert chord() == "00000 00111 012FH 01HHH 01HHH"
    game.flag((3, 2), (3, 3))
    assert chord() == "00000 00111 012FH 01FFH 01HHH"
    game.flag((3, 2))
    assert chord() == "00000 00111 012FH 01XFH 01HHH"
    game.keys("u")
    game.flag((3, 2), (3, 3))
    assert chord() == "00000 00111 012FH 01F3H 01HHH"


@pytest.mark.player_check
def test_the_one_and_a_half_click_the_double_click_and_the_single_click_chord(game):
    mouse = game.page.mouse
    game.point(2, 3)
    mouse.down(button="right")
    game.looks(2, 3, "F")
    game.point(1, 3)
    mouse.down()
    mouse.up()
    mouse.up(button="right")
    game.looks(2, 4, "1")

    game.flag((3, 2))
    game.click(2, 2)
    expect(game.sunk).to_have_count(0)
    assert game.clicks()[-1] == ("left", 2, 2)
    mouse.dblclick(*game.centre(2, 2))
    game.looks(3, 3, "3")
    assert game.page.evaluate("getSelection().toString()") == ""

    game.choose("Chord with a single click")
    game.click(3, 1)
    game.looks(4, 2, "1")


@pytest.mark.player_check
def test_the_middle_button_starts_no_autoscroll(game):
    press = "it => it.dispatchEvent(new MouseEvent('mousedown', %s))"
    assert not game.cell(2, 2).evaluate(press % "{button: 1, bubbles: true, cancelable: true}")
    game.flag((2, 3))
    game.click(1, 3, button="middle")
    game.looks(2, 4, "1")
    assert game.page.evaluate("getSelection().toString()") == ""


@pytest.mark.player_check
def test_a_ctrl_click_on_a_mac_takes_a_flag_away_and_opens_nothing(game):
    for extra in (["click"], []):
        game.flag((2, 3))
        for event in ["mousedown", "contextmenu", "mouseup", *extra]:
            game.cell(2, 3).dispatch_event(event, {"ctrlKey": True, "button": 0})
        game.shows(OPENING)
    assert game.clicks() == [("left", 0, 0), *[("right", 2, 3)] * 4]


def test_a_burst_of_clicks_after_f2_counts_in_order_in_the_new_game(page, server):
    game = Sweeper(page, server).visit("expert")
    game.click(5, 5)
    old = game.room
    # One task, so that no answer from the server can come between them.
    flags_at_once = page.evaluate("""() => {
        const cells = document.querySelectorAll("[role=gridcell]");
        dispatchEvent(new KeyboardEvent("keydown", { key: "F2" }));
        for (let n = 1; n <= 10; n++) {
            const how = { bubbles: true, button: n < 10 ? 2 : 0 };
            for (const type of ["mousedown", "mouseup"])
                cells[n].dispatchEvent(new MouseEvent(type, how));
        }
        return [...cells].map((cell) => cell.dataset.look).join("");
    }""")
    assert flags_at_once == ("H" + "F" * 9).ljust(480, "H")
    game.moves_on_from(old)
    assert game.clicks() == [*[("right", 0, col) for col in range(1, 10)], ("left", 0, 10)]
    assert server.events(old)[-1] == {"kind": "ended", "outcome": "abandoned"}


@pytest.mark.player_check
def test_keys_alone_win(page, server):
    game = Sweeper(page, server).plant()
    game.keys("ArrowDown")
    expect(game.cell(0, 0)).to_be_focused()
    expect(game.cell(0, 0)).to_have_css("outline-style", "solid")
    game.keys("Space")
    game.shows(OPENING)
    game.keys("End ArrowDown ArrowDown Enter ArrowLeft f ArrowRight")
    game.looks(2, 4, "1")
    game.keys("c PageDown ArrowLeft d ArrowLeft Space")
    game.shows(WON)


def test_keys_lose_and_start_again(game):
    old = game.room
    game.keys("End PageDown Space")
    game.says("You hit a mine")
    game.keys("g")
    game.shows("00000 00111 012*H 01*HH 01HHX")
    game.keys("n")
    game.shows("HHHHH HHHHH HHHHH HHHHH HHHHH")
    game.moves_on_from(old)


@pytest.mark.player_check
def test_keys_play_the_square_under_the_mouse_even_after_a_button_was_clicked(game):
    game.choose("Question marks")
    for square, key in [((2, 3), "f"), ((1, 3), "c"), ((4, 2), "Space"), ((4, 4), "f f")]:
        game.point(*square)
        game.keys(key)
    game.shows("00000 00111 012F1 01HHH 011H?")


@pytest.mark.player_check
def test_space_does_not_scroll_a_large_board(page, server):
    game = Sweeper(page, server).visit("20x60/600")
    game.keys("ArrowDown Space")
    game.looks(0, 0, re.compile(r"\d"))
    assert page.evaluate("document.querySelector('.scroller').scrollTop + scrollY") == 0


def test_fingers_win_and_lose(phone, server):
    game, fingers = Sweeper(phone, server).plant(), Fingers(phone)
    for square in [(0, 0), *LAST_SAFE]:
        fingers.tap(game.centre(*square))
    game.shows(WON)
    game.button("Restart this layout").tap()
    game.looks(0, 0, "S")
    game.says("its layout has been played before")
    fingers.tap(game.centre(4, 4))
    game.button("Give up").tap()
    game.shows("HHHHH HHHHH HHH*H HH*HH HHHHX")


@pytest.mark.player_check
def test_a_long_press_flags_once_with_a_cue_wider_than_a_finger(phone, server):
    game, fingers = Sweeper(phone, server).begin(), Fingers(phone)
    for square, android in [((2, 3), True), ((3, 2), False)]:
        fingers.land(game.centre(*square))
        game.looks(*square, "F")
        if android:
            game.cell(*square).dispatch_event("contextmenu")
        game.until("document.querySelector('.hold-cue').offsetWidth > 80")
        phone.wait_for_timeout(600)
        fingers.lift()
    assert game.clicks() == [("left", 0, 0), ("right", 2, 3), ("right", 3, 2)]


@pytest.mark.player_check
def test_the_flag_switch_lasts_and_numbers_still_chord(phone, server):
    game, fingers = Sweeper(phone, server).begin(), Fingers(phone)
    phone.get_by_role("radio", name="Flag").tap()
    game.reload()
    expect(phone.get_by_role("radio", name="Flag")).to_be_checked()
    fingers.tap(game.centre(2, 3))
    fingers.tap(game.centre(1, 3))
    game.shows("00000 00111 012F1 01HHH 01HHH")


def test_pan_and_pinch_open_nothing(phone, server):
    game, fingers = Sweeper(phone, server).visit("expert"), Fingers(phone)
    game.choose("Turn the board to fit", False)
    side = game.cell(0, 0).bounding_box()["width"]
    assert side >= 30
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    fingers.land((160, 400), (230, 400))
    for spread in range(10, 60, 10):
        fingers.move((160 - spread, 400), (230 + spread, 400))
    fingers.lift()
    assert game.cell(0, 0).bounding_box()["width"] > side * 1.5

    left = game.cell(0, 0).bounding_box()["x"]
    fingers.land((300, 400))
    for x in range(260, 60, -40):
        fingers.move((x, 400))
    fingers.lift()
    game.until(f"document.querySelector('[role=grid]').getBoundingClientRect().x < {left - 100}")
    game.keys("ArrowUp f")
    game.looks(0, 0, "F")
    game.reload()
    assert game.picture().replace(" ", "") == "F".ljust(480, "H")
