import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import PICTURE
from tests.support.screenshots import drawn, encoded, played

COMPILING_MS = 150_000


def square(page, row, col):
    return page.get_by_role("gridcell", name=f"Row {row}, column {col},")


def analyse(page):
    page.goto("/minesweeper/analyse")
    expect(page.locator("[data-chance]").first).to_be_visible(timeout=COMPILING_MS)


def paste(page, text):
    page.get_by_role("button", name="Paste").click()
    page.get_by_role("textbox", name="Position").fill(text)
    page.get_by_role("button", name="Analyse").click()


def test_a_pasted_position_is_analysed_and_can_be_drawn_on(page):
    analyse(page)
    paste(page, "3x2x1\n1??\n??")
    expect(page.get_by_role("dialog")).to_contain_text("Line 3: this row has 2 squares")
    page.keyboard.press("Escape")
    paste(page, "3x2x1\n1??\n???")
    expect(page.get_by_role("status")).to_contain_text("2 safe squares")
    expect(square(page, 2, 1)).to_have_attribute("data-chance", "33")

    page.get_by_role("radio", name="Number 4").check()
    square(page, 1, 1).click()
    expect(page.get_by_role("status")).to_contain_text("cannot be solved")
    expect(square(page, 1, 1)).to_have_attribute("data-highlight", "number")
    page.keyboard.press("1")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("1")
    page.reload()
    expect(square(page, 2, 1)).to_have_attribute("data-chance", "50")


def test_squares_cut_off_by_a_smaller_size_come_back(page):
    def resize(width, height):
        for side, length in (("Width", width), ("Height", height)):
            page.get_by_label(side).fill(str(length))
            page.keyboard.press("Enter")
        expect(page.get_by_role("gridcell")).to_have_count(width * height)
        return page.evaluate(PICTURE)

    analyse(page)
    whole = page.evaluate(PICTURE)
    assert resize(3, 2) == "000 000"
    square(page, 1, 1).click()
    page.reload()
    assert resize(9, 9) == "1" + whole[1:]
    resize(3, 2)
    page.get_by_role("button", name="Clear").click()
    assert set(resize(9, 9)) == {"H", " "}


def test_a_second_paste_is_a_position_too_but_a_number_goes_into_its_field(page):
    def paste_by_key(text):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("ControlOrMeta+V")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    analyse(page)
    mines = page.get_by_label("Mines", exact=True)
    paste_by_key("1H\nHH")
    expect(mines).to_be_focused()
    paste_by_key("1HH\nHHH")
    expect(page.get_by_role("gridcell")).to_have_count(6)
    expect(mines).to_have_value("")
    paste_by_key("2")
    expect(mines).to_have_value("2")


def test_a_file_with_no_count_asks_for_one_and_a_finger_draws(phone):
    phone.set_viewport_size({"width": 375, "height": 553})
    analyse(phone)
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": "h,h\r\nh,h".encode("utf-16")}
    phone.locator("#file").set_input_files(file)
    expect(phone.get_by_role("status")).to_contain_text("How many mines?")
    mines = phone.get_by_label("Mines", exact=True)
    expect(mines).to_be_focused()
    for needed in (phone.get_by_role("grid"), mines):
        expect(needed).to_be_in_viewport(ratio=0.99)
    mines.fill("1")
    square(phone, 1, 1).tap()
    expect(phone.get_by_role("status")).to_contain_text("Its chance of a mine is 33.3%")


def test_the_computer_plays_a_game_to_its_end_and_stores_nothing(page):
    page.goto("/learn")
    page.get_by_role("link", name="Watch the computer play").click()
    expect(page.get_by_role("gridcell")).to_have_count(256, timeout=COMPILING_MS)
    page.get_by_label("Level").select_option("beginner")
    expect(page.get_by_role("gridcell")).to_have_count(81)
    page.get_by_role("button", name="Step").click()
    expect(page.locator("[data-look=H]")).not_to_have_count(81)
    page.get_by_label("Fast").check()
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text(re.compile("The computer (won|lost)"))
    page.goto("/")
    expect(page.get_by_text("Carry on")).to_have_count(0)


def test_a_link_opens_the_position_and_undo_and_back_take_back_a_load(page, phone):
    analyse(page)
    paste(page, "7x2x2\n1HHHHHH\nHHHHHHF")
    expect(page.get_by_role("gridcell")).to_have_count(14)
    link = page.url
    page.keyboard.press("ControlOrMeta+Z")
    expect(page.get_by_role("gridcell")).to_have_count(81)
    page.get_by_role("button", name="Redo").click()
    assert page.url == link
    page.go_back()
    expect(page.get_by_role("gridcell")).to_have_count(81)
    phone.goto(link[:-6])
    expect(phone.locator("#notice")).to_contain_text("This link is damaged")
    phone.goto(link)
    expect(square(phone, 2, 7)).to_have_attribute("data-look", "F")


@pytest.mark.parametrize("size", [(1440, 900), (375, 553), (844, 390)], ids=str)
def test_no_answer_is_given_until_the_doubts_of_a_picture_are_settled(open_page, size):
    page = open_page(viewport={"width": size[0], "height": size[1]})
    analyse(page)
    rows = played(1, width=9, height=9, mines=10, clicks=3)
    # No corner can hold an 8 or a 7, so the reader has to doubt both.
    spoilt = ["8" + rows[0][1:], *rows[1:8], rows[8][:8] + "7"]
    picture = encoded(drawn(spoilt, side=30, margin=40))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load file").click()
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": picture})
    expect(page.get_by_role("status")).to_contain_text("2 squares to check", timeout=COMPILING_MS)
    covered = page.get_by_role("button", name="Covered")
    for needed in (page.locator("#picture"), square(page, 1, 1), covered):
        expect(needed).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("0")
    expect(page.get_by_role("status")).to_contain_text("1 square to check")
    expect(page.locator("[data-chance]")).to_have_count(0)
    expect(square(page, 9, 9)).to_be_in_viewport(ratio=0.5)
    covered.click()
    expect(page.locator("#headline")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_contain_text("safe square")
    expect(page.get_by_text("usually has 10 mines")).to_be_visible()
    assert page.evaluate(PICTURE) == " ".join(rows)

    page.get_by_role("button", name="Undo").click()
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("1 square to check")
    page.get_by_role("button", name="Keep as read").click()
    expect(page.locator("#doubts")).to_be_hidden()


def test_the_largest_position_survives_being_copied_as_text_and_as_a_link(page, phone):
    def copied(button):
        page.get_by_role("button", name=f"Copy {button}").click()
        expect(page.locator("#notice")).to_contain_text(button)
        return page.evaluate("navigator.clipboard.readText()")

    dice = random.Random(0)
    rows = ["".join(dice.choices("012345678HF*", k=100)) for _ in range(90)] + ["H" * 100] * 10
    text = "\n".join(["100x100x2000", *rows])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    analyse(page)
    paste(page, text)
    expect(page.locator("#width")).to_have_value("100")
    assert copied("text").splitlines() == text.splitlines()
    phone.goto(copied("link"))
    phone.locator("#paste").click()
    expect(phone.locator("textarea")).to_have_value(text)


def test_a_shown_mine_counts_for_its_numbers(page):
    analyse(page)
    paste(page, "3x2x2\n1HH\nHHH")
    expect(square(page, 1, 2)).to_have_attribute("data-chance", "33")
    page.get_by_role("radio", name="Shown mine").check()
    square(page, 2, 1).click()
    expect(page.get_by_role("status")).to_contain_text("2 safe squares")


def test_a_loaded_board_too_large_for_the_screen_shows_its_best_move(open_page):
    page = open_page(viewport={"width": 844, "height": 390})
    analyse(page)
    paste(page, "\n".join(["40x40x99", *["H" * 40] * 39, "H" * 39 + "0"]))
    expect(page.get_by_role("status")).to_contain_text("3 safe squares", timeout=COMPILING_MS)
    expect(square(page, 39, 39)).to_be_in_viewport()
    page.reload()
    expect(square(page, 39, 39)).to_be_in_viewport()
