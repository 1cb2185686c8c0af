import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper

NAME, PASSWORD = "李雷 <b>", "correct horse"


def test_a_player_signs_in_on_a_phone_deletes_their_history_and_signs_out(page, phone):
    page.goto("/account")
    page.get_by_label("Your name").fill(NAME)
    page.get_by_role("button", name="Save name").click()
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_role("button", name="Add password").click()
    expect(page.get_by_role("status")).to_have_text("Your password is saved.")

    phone.goto("/")
    phone.get_by_role("button", name="Menu").tap()
    phone.get_by_role("link", name="Guest").tap()
    phone.get_by_role("textbox", name="Name", exact=True).fill(NAME)
    phone.get_by_label("Password").fill("a wrong one")
    phone.get_by_role("button", name="Sign in").tap()
    expect(phone.get_by_role("alert")).to_have_text("That name and password do not match.")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text(NAME)

    phone.get_by_role("button", name="Delete history").tap()
    phone.get_by_role("button", name="Delete for good").tap()
    expect(phone.get_by_role("status")).to_have_text("Your history is deleted.")
    phone.get_by_role("button", name="Sign out").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Guest")


def test_a_new_password_can_be_shown(page):
    page.goto("/account")
    page.get_by_label("Your name").fill("Shows Password")
    page.get_by_role("button", name="Save name").click()
    field = page.get_by_label("New password")
    for shown, kind in ((True, "text"), (False, "password")):
        page.locator("#password-form").get_by_label("Show what I type").set_checked(shown)
        expect(field).to_have_attribute("type", kind)


@pytest.mark.player_check
def test_back_and_other_tabs_show_nothing_of_a_player_who_signed_out(page, server):
    page.goto("/account")
    page.get_by_label("Your name").fill("Left The Tablet")
    page.get_by_role("button", name="Save name").click()
    expect(page.get_by_role("status")).to_have_text("Your name is saved.")
    Sweeper(page, server).begin()
    other_tab = page.context.new_page()
    other_tab.goto("/profile")
    page.goto("/")
    expect(page.get_by_role("heading", name="Carry on")).to_be_visible()
    page.goto("/account")
    page.get_by_role("button", name="Sign out…").click()
    page.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("status")).to_have_text("You are signed out.")
    for tab, steps_back in ((other_tab, 0), (page, 1), (page, 1)):
        if steps_back:
            tab.go_back(wait_until="commit")
        expect(tab).to_have_url(f"{server.url}/")
        expect(tab.locator("#player-name")).to_have_text("Guest")
        expect(tab.get_by_role("heading", name="Carry on")).to_have_count(0)
