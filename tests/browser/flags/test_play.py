import re

import pytest
from playwright.sync_api import expect

from sapper.core.grid import find
from tests.browser.flags.page import FlagsPage
from tests.browser.friends_page import Visitor, double_tap
from tests.flags.fields import MINES

AMBER_BEHIND = ((0, 0), (1, 0))


@pytest.fixture
def flags(page, server):
    return FlagsPage(page, server)


def test_a_whole_game_against_the_computer_with_a_reload(flags):
    flags.open().settle()
    expect(flags.page).to_have_url(re.compile("/flags/.+"))
    expect(flags.page.locator("dialog[open]")).to_have_count(0)
    expect(flags.page.locator("#tip")).to_be_visible()
    flags.click((8, 8))
    flags.settle()
    expect(flags.page.locator("#tip")).to_be_hidden()
    before = flags.rows()
    flags.page.reload()
    flags.settle()
    assert flags.rows() == before
    while flags.phase != "over":
        flags.click(find(flags.rows(), "H")[0])
        flags.settle()
    expect(flags.status).to_have_text(re.compile(r"(Computer|You) won, \d+ to \d+\."))
    assert len(find(flags.rows(), "AB*")) == 51
    flags.page.get_by_role("button", name="Play again").click()
    expect(flags.scores).to_have_text(["0", "0"])


def test_the_computers_mines_are_shown_one_at_a_time(page, server):
    flags = FlagsPage(page, server, speed="fast").plant()
    page.evaluate("""() => {
        const score = document.querySelectorAll('.fl-score b')[1];
        window.painted = new Set();
        (function look() { painted.add(score.textContent); requestAnimationFrame(look); })();
    }""")
    flags.click((9, 9))
    flags.at((1, 1)).click()
    expect(flags.note).to_contain_text("Computer found a mine", timeout=120_000)
    page.wait_for_function("() => painted.has('3')")
    assert page.evaluate("[...painted]")[:4] == ["0", "1", "2", "3"]
    assert flags.rows()[1][1] == "H"


def test_two_people_take_turns_and_differ_by_shape_and_words(flags):
    flags.two_people(("<b>Ada", "Bo")).plant()
    flags.click((0, 0))
    expect(flags.status).to_have_text("<b>Ada’s turn: go again.")
    flags.click((1, 1))
    flags.click((2, 5))
    expect(flags.scores).to_have_text(["1", "1"])
    for square, colour in (((0, 0), "Blue"), ((2, 5), "Amber")):
        expect(flags.at(square)).to_have_accessible_name(re.compile(f"mine found by {colour}"))
        expect(flags.at(square)).to_have_css("background-image", re.compile(colour.lower()))
    flags.page.wait_for_function("() => document.getAnimations().length === 0")
    assert flags.covered_by(".fl-last[data-seat='0']") == ((1, 1), (1, 1))
    assert flags.covered_by(".fl-last[data-seat='1']") == ((2, 5), (2, 5))
    flags.bomb.click(force=True)
    expect(flags.note).to_have_text("You can bomb only while behind, and it is 1 to 1.")
    flags.at((1, 1)).click()
    expect(flags.note).to_contain_text("already open")


def test_the_mouse_previews_the_bomb_and_a_refused_one_is_kept(flags):
    flags.two_people().plant((0, 0), (9, 9))
    flags.bomb.click()
    flags.at((9, 9)).click()
    expect(flags.note).to_contain_text("you keep your bomb")
    flags.at((0, 15)).hover()
    assert flags.covered_by("#blast") == ((0, 11), (4, 15))
    flags.at((0, 15)).click(button="right")
    expect(flags.page.locator("#blast")).to_be_hidden()
    flags.bomb.click()
    flags.click((0, 15))
    expect(flags.scores).to_have_text(["1", "15"])
    expect(flags.page.get_by_role("img", name="Bomb used")).to_have_count(1)


def test_a_finger_aims_with_one_tap_and_drops_with_another(phone, server):
    flags = FlagsPage(phone, server).two_people().plant(*AMBER_BEHIND)
    flags.bomb.tap()
    flags.at((9, 9)).tap()
    double_tap(flags.at((2, 7)))
    assert flags.covered_by("#blast") == ((0, 5), (4, 9))
    expect(flags.status).to_contain_text("tap the ring again")
    assert len(find(flags.rows(), "H")) == 254
    Visitor(phone).pause()
    flags.at((2, 7)).tap()
    expect(flags.scores).to_have_text(["1", "15"])
    phone.set_viewport_size({"width": 360, "height": 640})
    for whole in (flags.at((15, 15)), flags.at((0, 0)), flags.bomb):
        expect(whole).to_be_in_viewport(ratio=0.9)


def test_a_double_press_on_a_button_counts_once(phone, server):
    visitor = Visitor(phone)
    flags = FlagsPage(phone, server).two_people().plant(*AMBER_BEHIND)
    visitor.press("Resign")
    double_tap(visitor.button("Keep playing"))  # The board is under it.
    double_tap(flags.bomb)
    expect(flags.bomb).to_have_attribute("aria-pressed", "true")
    phone.keyboard.press("Escape")
    flags.bomb.focus()
    for _ in range(2):
        phone.keyboard.press("Enter")
    expect(flags.bomb).to_have_attribute("aria-pressed", "true")
    assert phone.evaluate("asked.size") == 0


def test_new_game_refuses_names_that_would_mislead(flags):
    page = flags.open().page
    page.get_by_role("button", name="New game").click()
    page.get_by_label("Two at this screen").check()
    for south, north, complaint in (
        ("Ada", " ada", "Both players are called “Ada”."),
        ("you", "", "The game itself uses the word “you”."),
        ("Ada", "Computer", "The game itself uses the word “Computer”."),
        ("Amber", "", "“Amber” is the other side’s colour."),
    ):
        page.locator("[name=south]").fill(south)
        page.locator("[name=north]").fill(north)
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#new-game .form-error")).to_contain_text(complaint)
    page.keyboard.press("Escape")
    flags.new_game(names=("Blue", "Amber"))
    expect(flags.status).to_contain_text("Blue’s turn")


def test_misleading_names_from_a_program_are_shown_with_their_colours(flags):
    for names, shown in (
        (("Ada", "ADA"), ["Ada (Blue)", "ADA (Amber)"]),
        (("You", "Computer"), ["You (Blue)", "Computer (Amber)"]),
        (("Amber", ""), ["Amber (Blue)", "Amber"]),
    ):
        body = {"game": "flags", "seats": [{"name": name} for name in names]}
        flags.open(flags.page.request.post("/api/games", data=body).json()["address"])
        expect(flags.page.locator(".fl-name")).to_have_text(shown)
        expect(flags.status).to_contain_text(f"{shown[0]}’s turn")


def test_keys_alone_open_squares_and_drop_the_bomb(flags):
    flags.two_people().plant(*AMBER_BEHIND)
    keys = flags.page.keyboard
    for key in ("b", "Escape", "b", "End"):
        keys.press(key)
    assert flags.covered_by("#blast") == ((0, 11), (4, 15))
    keys.press("Space")
    expect(flags.scores).to_have_text(["1", "15"])
    flags.settle()
    for key in ("PageDown", "Enter"):
        keys.press(key)
    expect(flags.scores).to_have_text(["2", "15"])


def test_a_watcher_sees_the_end_and_cannot_move(flags, open_page, server):
    flags.two_people().plant(*MINES[:25])
    watcher = FlagsPage(open_page(), server).open(flags.page.url)
    watcher.at(MINES[30]).click()
    expect(watcher.bomb).to_be_hidden()
    flags.click(MINES[25])
    expect(watcher.status).to_have_text("Ada won, 26 to 0.")
    assert find(watcher.rows(), "*") == MINES[26:]


def test_a_theme_fits_the_window_and_is_remembered(flags):
    flags.open().page.get_by_role("button", name="Settings").click()
    flags.page.get_by_label("Classic").check()
    assert flags.page.locator(".scroller").evaluate("it => it.scrollWidth === it.clientWidth")
    flags.page.reload()
    expect(flags.at((0, 0))).to_have_css("background-image", re.compile("classic"))
