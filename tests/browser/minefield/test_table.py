"""What the table shows and explains."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.minefield.page import MinefieldPage

THREE_OFF = ["off"] * 3

# Notes each look that the board passes through.
WATCH = """() => {
  window.seen = [];
  new MutationObserver(() => {
    for (const look of ["[data-hit]", ".mf-blast", "[data-ground=crater]", ".mf-flying.mf-token",
      "[data-ground=frozen]"])
      if (document.querySelector(`#play-area ${look}`) && !seen.includes(look)) seen.push(look);
  }).observe(document.querySelector("#play-area"),
    {subtree: true, attributes: true, childList: true});
}"""


def test_what_cannot_be_used_says_why(page, server):
    game = MinefieldPage(page, server).plant([4, 2, 2], south=[(3, 0), (0, 5)], north=[(2, 3)])
    for spot, reason in [
        (game.at((1, 1)), "Pick one of your markers first"),
        (game.at((2, 3)), "not yours"),
        (game.at((0, 5)), "no move with the active dice"),
        (game.at("off"), "takes an active die that shows 1"),
        (game.at((1, 5)), "shows 3, and none of your active dice does"),
        (game.at((1, 4)), "never diagonally"),
        (game.at("home", "north"), "other side"),
    ]:
        spot.click()
        expect(game.note).to_contain_text(reason)
    assert server.events(game.room)[-1]["kind"] == "rolled"


def test_a_die_set_aside_too_soon_is_explained(page, server):
    game = MinefieldPage(page, server).plant([4, 2, 3], south=[*THREE_OFF, (3, 0)], rolls=[3, 4])
    game.click((3, 0), (2, 0))
    expect(page.locator(".mf-roll")).to_have_text(["rerolled", "set aside", "active"])
    game.click((2, 0), (1, 0))
    expect(game.note).to_contain_text("opened a way for the 2, but a die that is set aside")
    expect(game.end_turn).to_have_attribute("data-suggested", "")


def test_a_word_about_old_dice_is_gone_by_the_next_turn(page, server):
    game = MinefieldPage(page, server).plant([4, 2, 2], south=[*THREE_OFF, (3, 0)], rolls=[3, 1])
    game.click((3, 0), (2, 0))
    expect(page.locator(".mf-roll")).to_have_text(["rerolled", "set aside", "set aside"])
    game.click((2, 0), (1, 0))
    expect(game.log).to_contain_text("The Detonator rolled")
    game.settle()
    assert "opened a way" not in game.note.inner_text()


def test_a_capture_on_the_entry_row_is_explained(page, server):
    game = MinefieldPage(page, server, "fast").plant([3, 4, 4], south=[(1, 1)], north=[(0, 1)])
    game.click((1, 1), (0, 1))
    expect(game.note).to_contain_text("it only shifted along")
    expect(game.log).to_contain_text(
        "You moved forward to a 3. Computer\u2019s marker was captured"
    )
    game.expect_label((0, 0), "Computer.s marker")


def test_a_turn_with_no_move_passes_by_itself(page, server):
    game = MinefieldPage(page, server).two_people()
    game.plant([2, 3, 4], turn="north", rolls=["d7", 1, 1, 1, 2])
    game.end_turn.click()
    expect(game.note).to_contain_text("no move for 1, 1 and 1, so Ada")
    expect(game.log).to_contain_text("The Detonator rolled 7: nothing blew up.")


@pytest.mark.parametrize(
    ("motion", "between"),
    [
        ("no-preference", [".mf-blast", "[data-ground=crater]", ".mf-flying.mf-token"]),
        ("reduce", ["[data-ground=crater]"]),
    ],
)
def test_a_blast_leaves_craters_and_then_frozen_squares(open_page, server, motion, between):
    page = open_page(reduced_motion=motion)
    game = MinefieldPage(page, server, "fast").two_people()
    game.plant([2, 3, 4], south=[(2, 0)], turn="north", rolls=["d4", *[None] * 7, 2])
    page.evaluate(WATCH)
    game.end_turn.click()
    game.expect_label((2, 0), "frozen$")
    game.settle()
    assert page.evaluate("seen") == ["[data-hit]", *between, "[data-ground=frozen]"]
    expect(game.log).to_contain_text("7 squares blew up. 1 of Ada\u2019s markers was sent Home.")
    expect(page.locator("#detonator")).to_have_text("?")
    game.click("home", (5, 2))
    expect(game.note).to_contain_text("That square is frozen")


@pytest.mark.player_check
def test_sides_moves_and_captures_differ_by_shape_and_in_words(page, server):
    game = MinefieldPage(page, server).plant([4, 6, 6], south=[(3, 0)], north=[(2, 0)])
    game.at((3, 0)).click()
    picture = "(cell, layer) => getComputedStyle(cell, layer).backgroundImage"
    for square, layer, shape, words in [
        ((3, 0), "::before", "disc", "shows 5, your marker, can move$"),
        ((2, 0), "::before", "diamond", "Computer.s marker"),
        ((3, 1), "::after", "ring", "shows 6, open move$"),
        ((2, 0), "::after", "crosshair", "capture$"),
    ]:
        game.expect_label(square, words)
        assert f"{shape}.svg" in game.at(square).evaluate(picture, layer)


@pytest.mark.parametrize(("width", "height"), [(390, 844), (375, 667), (1180, 820)])
def test_the_page_fits_the_screen_with_targets_for_a_finger(open_page, server, width, height):
    page = open_page(**{**PHONE, "viewport": {"width": width, "height": height}})
    MinefieldPage(page, server).two_people(("W" * 24, "M" * 24))
    size = page.evaluate("[document.body.scrollWidth, document.documentElement.scrollHeight]")
    assert size == [width, height]
    boxes = page.locator("main button:visible, [role=gridcell]").evaluate_all(
        "all => all.map(it => it.getBoundingClientRect().toJSON())"
    )
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert max(box["bottom"] for box in boxes) <= height


def test_how_to_play_is_in_the_game_and_on_a_page_of_its_own(page, server):
    MinefieldPage(page, server).open()
    page.get_by_role("button", name="How to Play").click()
    expect(page.get_by_role("dialog")).to_contain_text("Kenneth P. Langer")
    guide = page.locator("#guide")
    box = guide.bounding_box()
    # This browser draws no scroll bar, but a press on the border has the same target.
    page.mouse.click(box["x"] + box["width"] - 1, box["y"] + 100)
    assert guide.is_visible()
    page.mouse.click(box["x"] + box["width"] + 5, box["y"] + 200)
    expect(guide).to_be_hidden()
    page.goto("/minefield/rules")
    expect(page.get_by_role("main")).to_contain_text("36 New Dice Games")
    expect(page.locator(".mf-miniature").first).to_be_visible()
    expect(page.get_by_role("grid")).to_have_count(0)


@pytest.mark.player_check
@pytest.mark.parametrize("way", ["key", "click", "tap"])
def test_a_double_press_ends_one_turn_at_one_screen(phone, server, way):
    game = MinefieldPage(phone, server).two_people().plant([2, 3, 4], rolls=[2])
    game.settle()
    # Gives both presses the same time, however slowly the machine gets from one to the other.
    phone.evaluate("void Object.defineProperty(Event.prototype, 'timeStamp', {get: () => now})")
    press = {
        "key": lambda: phone.keyboard.press("e"),
        "click": game.end_turn.click,
        "tap": game.end_turn.tap,
    }[way]
    phone.evaluate("window.now = 1e6")
    press()
    expect(game.status).to_contain_text("Bo\u2019s turn:")
    press()
    game.at((0, 0)).click()
    expect(game.log).to_contain_text("Bo entered on a 2")
    assert [event.get("why") for event in server.events(game.room)].count("stopped") == 1


def test_the_log_keeps_up_while_its_dialog_is_open(phone, server):
    game = MinefieldPage(phone, server).two_people().plant([2, 3, 4])
    phone.get_by_role("button", name="Event Log").tap()
    MinefieldPage(phone.context.new_page(), server).open(phone.url).end_turn.click()
    expect(phone.get_by_role("dialog").get_by_text("Ada ended the turn.")).to_be_visible()
    phone.keyboard.press("Escape")
    expect(phone.locator(".mf-log")).to_contain_text("Ada ended the turn.")
    expect(game.log).to_have_count(1)
