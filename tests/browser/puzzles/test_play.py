import re
from datetime import date

from playwright.sync_api import expect

from sapper.puzzles.records import DAILIES
from tests.support.wander import solution_of

GAME_ID = "6x6:h4g2b0g1h"
LAMPS = [(0, 2), (1, 1), (1, 3), (2, 2), (2, 5), (3, 4), (4, 0), (5, 3)]


def square(page, row, col):
    return page.get_by_role("row").nth(row).get_by_role("gridcell").nth(col)


def expect_square(page, row, col, words):
    label = f"Row {row + 1}, column {col + 1}, {words}"
    expect(square(page, row, col)).to_have_accessible_name(label)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_lights_is_loaded_marked_hinted_solved_and_replayed(page):
    page.goto("/puzzles")
    status = page.locator("#status")
    expect(status).to_contain_text("left to light")
    first = page.url
    press(page, "Game ID")
    page.get_by_label("Load another").fill("5x5:y")
    press(page, "Load")
    expect(page.locator("#game-id .form-error")).to_contain_text(
        re.compile("several|more than one")
    )
    expect(page.get_by_label("Load another")).to_have_value("5x5:y")
    assert page.url == first
    page.get_by_label("Load another").fill(f" {GAME_ID} ")
    press(page, "Load")
    expect_square(page, 1, 2, "wall 4")

    square(page, 0, 0).click()
    square(page, 0, 2).click()
    expect_square(page, 0, 2, "lamp, clashing, lit")
    expect(status).to_have_text("2 lamps light each other.")
    press(page, "Hint")
    expect(status).to_contain_text("has no lamp at row 1, column 1")
    page.wait_for_timeout(400)  # Or the next press would be half of a double one.
    press(page, "Erase it")
    expect_square(page, 0, 0, "blank, lit")

    square(page, 5, 4).hover()
    page.mouse.down(button="right")
    square(page, 5, 5).hover()
    page.mouse.up(button="right")
    expect_square(page, 5, 5, "ruled out")
    page.keyboard.press("Control+z")
    expect_square(page, 5, 4, "blank")
    page.keyboard.press("y")
    expect_square(page, 5, 4, "ruled out")

    page.goto("/")
    expect(page.get_by_role("link", name="Lights 6×6 loaded, 1 lamp")).to_be_visible()
    page.get_by_role("link", name="Play Puzzles").click()
    expect_square(page, 5, 5, "ruled out")
    page.evaluate("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    press(page, "Game ID")
    press(page, "Copy")
    page.get_by_label("Load another").press("ControlOrMeta+v")
    expect(page.get_by_label("Load another")).to_have_value(GAME_ID)
    page.keyboard.press("Escape")

    square(page, 0, 1).focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    for lamp in LAMPS[2:]:
        square(page, *lamp).click()
    expect(status).to_contain_text("Solved")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_visible()
    page.get_by_role("link", name="Watch replay").click()
    expect_square(page, 0, 2, "blank")
    press(page, "Last step")
    expect_square(page, 5, 3, "lamp, lit")


def test_mines_is_played_by_touch_and_the_choice_is_remembered(phone, server):
    phone.goto("/puzzles?daily=unknown")
    expect(phone.locator("#status")).to_contain_text("left to light")
    press(phone, "New puzzle")
    phone.get_by_role("radio", name="Mines").check()
    phone.get_by_label("Width").fill("21")
    press(phone, "Start")
    expect(phone.get_by_role("alert")).to_contain_text("5 to 20")
    phone.get_by_role("radio", name="5×5").check()
    press(phone, "Start")
    expect(phone.locator("#status")).to_contain_text("left to find")
    _, printed = server.events(phone.url.rsplit("/", 1)[1])
    first, *rest = sorted(solution_of("mines", tuple(printed["rows"]), printed["total"]))

    phone.get_by_role("radio", name="Rule out").tap()
    square(phone, *first).tap()
    expect_square(phone, *first, "ruled out")
    phone.get_by_role("radio", name="Mine", exact=True).tap()
    for mine in (first, *rest):
        square(phone, *mine).tap()
    expect(phone.locator("#count")).to_have_text(f"{printed['total']} of {printed['total']} mines")
    expect(phone.locator("#stamp")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.goto("/profile")
    expect(phone.locator("#puzzles tbody tr")).to_have_text(re.compile(r"Mines 5×5, easy\s*1"))
    expect(phone.locator("#games")).to_contain_text("Solved")

    phone.goto("/puzzles")
    expect(phone.locator("#status")).to_contain_text("left to find")
    expect(phone.get_by_role("gridcell")).to_have_count(25)


def test_a_phone_shows_a_long_hint_whole_and_zooms_a_slim_puzzle(phone):
    phone.goto("/puzzles")
    press(phone, "Game ID")
    phone.get_by_label("Load another").fill("5x5:cBg1a2e1a1c")
    press(phone, "Load")
    expect(phone.get_by_role("gridcell")).to_have_count(25)
    press(phone, "Hint")
    expect(phone.locator("#status")).to_contain_text("Suppose")
    expect(phone.locator("#status")).to_be_in_viewport(ratio=0.99)

    press(phone, "New puzzle")
    phone.get_by_label("Width").fill("5")
    phone.get_by_label("Height").fill("20")
    press(phone, "Start")
    expect(phone.get_by_role("gridcell")).to_have_count(100)
    expect(phone.locator("#count")).to_have_text("0 lamps")
    frame, zoom = (phone.locator(part).bounding_box() for part in (".pz-frame", "#zoom"))
    assert zoom["x"] + zoom["width"] <= frame["x"] + frame["width"]
    fitted = square(phone, 0, 0).bounding_box()["width"]
    press(phone, "Larger squares")
    assert square(phone, 0, 0).bounding_box()["width"] > fitted
    expect(phone.locator(".pz-border")).to_have_css("border-bottom-style", "dashed")
    press(phone, "Smaller squares")
    assert square(phone, 0, 0).bounding_box()["width"] == fitted


def test_the_calendar_s_address_opens_the_puzzle_of_that_day(page, server):
    page.goto(DAILIES[0].address(date(2026, 3, 9)))
    expect(page.get_by_role("gridcell")).to_have_count(100)
    assert server.events(page.url.rsplit("/", 1)[1])[0]["day"] == "2026-03-09"
