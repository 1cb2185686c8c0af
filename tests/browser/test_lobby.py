import re

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper


def test_each_game_is_one_click_away(page):
    for title, squares in (("Minesweeper", 81), ("Minefield", 36)):
        page.goto("/")
        page.get_by_role("link", name=f"Play {title}").click()
        expect(page.get_by_role("gridcell")).to_have_count(squares)
        expect(page).to_have_url(re.compile(rf"/{title.lower()}/\w+$"))


@pytest.mark.parametrize(("width", "height"), [(390, 844), (375, 553), (844, 390)])
def test_a_phone_shows_all_four_games_at_once(open_page, width, height):
    page = open_page(viewport={"width": width, "height": height}, is_mobile=True)
    page.goto("/")
    for title in ("Minesweeper", "Minefield", "Flags", "Puzzles"):
        expect(page.get_by_role("link", name=f"Play {title}")).to_be_in_viewport(ratio=1)


def test_a_game_that_is_gone_leads_to_a_new_one(page):
    page.goto("/minesweeper/gone")
    page.get_by_role("link", name="Start a new game").click()
    expect(page.get_by_role("gridcell")).to_have_count(81)


def test_a_phone_finds_the_school_without_the_menu(phone):
    phone.goto("/")
    phone.get_by_role("link", name="Take a lesson").tap()
    expect(phone.get_by_role("link", name="Start the first lesson")).to_be_visible()


def test_a_game_left_unfinished_is_offered_again(page):
    page.goto("/minesweeper?size=expert")
    page.get_by_role("gridcell").first.click()
    expect(page.get_by_role("gridcell").first).not_to_have_accessible_name(re.compile("covered"))
    address = page.url
    page.goto("/")
    page.get_by_role("link", name="99 of 99 mines left").click()
    expect(page).to_have_url(address)


def test_the_lobby_says_how_to_let_a_phone_in(phone):
    phone.goto("/")
    phone.get_by_role("button", name="Play on a phone or tablet").tap()
    expect(phone.get_by_role("dialog")).to_contain_text("sapper serve --host 0.0.0.0")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_friends_can_be_invited_and_joined_without_scrolling(page):
    page.goto("/")
    expect(page.get_by_role("link", name="Flags with a friend")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Join")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Play on a phone")).to_be_in_viewport(ratio=1)


def test_the_choice_of_dark_colours_lasts(page):
    page.goto("/")
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Dark colours").click()
    page.goto("/minefield/rules")
    expect(page.locator("html")).to_have_css("background-color", "rgb(20, 24, 29)")


def test_the_play_buttons_stay_in_sight_under_games_to_carry_on(open_page, server):
    page = open_page(viewport={"width": 1180, "height": 820})
    Sweeper(page, server).begin()
    page.goto("/")
    expect(page.get_by_role("heading", name="Carry on")).to_be_visible()
    expect(page.get_by_role("link", name="Play Minefield")).to_be_in_viewport(ratio=1)


@pytest.mark.player_check
@pytest.mark.parametrize("title", ["Minesweeper", "Minefield", "Flags", "Puzzles"])
def test_a_game_s_name_in_the_bar_keeps_you_in_the_game(phone, title):
    phone.goto(f"/{title.lower()}")
    expect(phone).to_have_url(re.compile(rf"/{title.lower()}/\w+$"))
    address = phone.url
    for _ in range(6):
        with phone.expect_response(lambda answer: answer.request.method == "HEAD" and answer.ok):
            phone.get_by_role("banner").get_by_role("link", name=title).tap()
    assert phone.url == address
    expect(phone.get_by_role("gridcell").first).to_be_visible()
    phone.goto("/")
    expect(phone.get_by_role("heading", name="Carry on")).to_have_count(0)


def test_a_game_s_name_resumes_it_from_another_page(page, server):
    Sweeper(page, server).begin()
    address = page.url
    page.goto("/rankings")
    page.get_by_role("banner").get_by_role("link", name="Minesweeper").click()
    expect(page).to_have_url(address)


@pytest.mark.parametrize("width", [360, 375, 601, 667, 741, 1001, 1241])
def test_the_bar_shows_every_game_whole_on_a_small_phone(open_page, width):
    page = open_page(viewport={"width": width, "height": 553}, is_mobile=True)
    page.goto("/")
    bar = page.get_by_role("navigation", name="Games")
    assert bar.evaluate("bar => bar.scrollWidth - bar.clientWidth") == 0
    expect(bar.get_by_role("link", name="Puzzles")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("width", "height"), [(360, 553), (844, 390), (1271, 800)])
def test_the_menu_shows_every_entry_whole(open_page, width, height):
    page = open_page(viewport={"width": width, "height": height})
    page.goto("/")
    page.locator("#player-name").evaluate("name => name.textContent = 'W'.repeat(24)")
    page.get_by_role("button", name="Menu").click()
    for control in page.locator(".site-bar :is(a, button):visible").all():
        expect(control).to_be_in_viewport(ratio=0.99)
        control.click(trial=True)


def test_a_double_click_on_a_button_leaves_its_dialog_open(page):
    page.goto("/")
    page.get_by_role("button", name="Play on a phone or tablet").dblclick()
    expect(page.get_by_role("dialog")).to_be_visible()
