import time

import pytest
from playwright.sync_api import expect

from sapper.translations import TAGS, pseudo


def test_a_language_picked_by_keyboard_outranks_the_browsers_for_a_year(open_page):
    page = open_page(locale="en-US")
    page.goto("/flags/rules")
    menu, note = page.locator("#menu-switch"), page.locator("#languages p")
    expect(note).to_have_count(0)
    menu.press("Enter")
    page.get_by_role("button", name="English", pressed=True).focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    [cookie] = [it for it in page.context.cookies() if it["name"] == "sapper_language"]
    assert (cookie["value"], round((cookie["expires"] - time.time()) / 86_400)) == ("de", 365)

    page.goto("/")
    menu.press("Enter")
    expect(note).to_be_visible()
    page.get_by_role("button", name="Deutsch", pressed=True).press("Escape")
    expect(menu).to_be_focused()
    expect(note).to_be_hidden()
    menu.press("Enter")
    page.get_by_role("button", name="English").press("Space")
    expect(page.locator("html")).to_have_attribute("lang", "en")


@pytest.mark.parametrize("tag", [*TAGS, pseudo.TAG])
def test_the_bar_and_its_menu_fit_a_small_phone(open_page, tag):
    page = open_page(locale=tag)
    page.goto("/account")
    page.locator("#menu-switch").click()
    for width, height in ((360, 553), (844, 390)):
        page.set_viewport_size({"width": width, "height": height})
        misfits = page.locator(".site-bar nav, .site-bar nav :is(a, button)").evaluate_all(
            """(parts) => parts.filter((it) => it.getBoundingClientRect().right > innerWidth
                || it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 2
            ).map((it) => it.id || it.textContent)"""
        )
        assert misfits == []
