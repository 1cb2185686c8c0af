"""A wide board stands upright on a phone, and stays the same game."""

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import Fingers, Sweeper

# A wall of mines down column 20 keeps the first click from winning.
WIDE = " ".join(["." * 20 + "*" + "." * 9] * 16)
UPRIGHT, SIDEWAYS = {"width": 390, "height": 844}, {"width": 844, "height": 390}
HOW_TO_COUNT = "count rows from the left and columns from the top"
OVER = """(selector, row, col) => {
  const [it, cell] = [document.querySelector(selector),
    document.querySelectorAll("[role=row]")[row].children[col]
  ].map((each) => each.getBoundingClientRect());
  return Math.hypot(it.x + it.width / 2 - cell.x - cell.width / 2,
    it.y + it.height / 2 - cell.y - cell.height / 2) < 3;
}"""


def expect_turned(page, turned=True):
    expect(page.get_by_role("grid", name="rows run down the screen")).to_have_count(int(turned))
    first, second = (page.get_by_role("gridcell").nth(n).bounding_box() for n in (0, 1))
    assert (second["y"] > first["y"], second["x"] > first["x"]) == (turned, not turned)


def test_professional_shows_whole_and_is_played_and_replayed_on_the_same_squares(phone, server):
    game = Sweeper(phone, server).plant(WIDE)
    expect_turned(phone)
    expect(phone.locator(".scroller")).to_have_attribute("data-more", "")
    assert game.cell(0, 0).bounding_box()["width"] >= 17

    game.cell(0, 0).tap()
    game.looks(5, 19, "3")
    game.cell(2, 25).focus()
    game.keys("ArrowDown ArrowDown ArrowRight f")
    game.looks(3, 27, "F")
    with phone.expect_response("**/path") as sent:
        game.cell(4, 20).tap()
    _, x, y = sent.value.request.post_data_json["samples"][-1]
    assert (int(y), int(x)) == (4, 20)
    game.button("Give up").tap()
    game.says("You lost")
    expect_turned(phone)

    phone.goto(f"/minesweeper/{game.room}/replay")
    expect_turned(phone)
    phone.keyboard.press("End")
    game.until(f"({OVER})('.replay-pointer', 4, 20)")
    expect(phone.get_by_text(HOW_TO_COUNT)).to_be_visible()


def test_the_analysis_says_how_to_count_the_rows_that_it_names(phone):
    phone.goto("/minesweeper/analyse")
    note = phone.locator(".solver-status").get_by_text(HOW_TO_COUNT)
    expect_turned(phone, False)
    expect(note).to_be_hidden()
    phone.get_by_label("Width").fill("30")
    phone.keyboard.press("Enter")
    expect_turned(phone)
    expect(note).to_be_visible()


def test_rotating_keeps_the_game_and_waits_for_the_finger(phone, server):
    game, fingers = Sweeper(phone, server).plant(WIDE), Fingers(phone)
    game.cell(0, 0).tap()
    game.looks(5, 19, "3")
    picture = game.picture()

    fingers.land(game.centre(2, 2))
    phone.evaluate("addEventListener('resize', () => (window.resized = true))")
    phone.set_viewport_size(SIDEWAYS)
    game.until("window.resized")
    expect_turned(phone)
    fingers.lift()
    expect_turned(phone, False)
    phone.set_viewport_size(UPRIGHT)
    expect_turned(phone)

    game.choose("Turn the board to fit", False)
    expect_turned(phone, False)
    game.reload()
    expect_turned(phone, False)
    assert game.picture() == picture


@pytest.mark.parametrize(("size", "turned"), [("9x30/40", True), ("expert", False)])
def test_a_phone_on_its_side_turns_only_a_tall_board(phone, server, size, turned):
    phone.set_viewport_size(SIDEWAYS)
    Sweeper(phone, server).visit(size)
    expect_turned(phone, turned)
