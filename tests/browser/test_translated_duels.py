"""What the pages of games for two must do in another language, beyond showing its words."""

from playwright.sync_api import expect

from sapper.server.socket import TOO_MUCH
from sapper.translations import pseudo


def test_a_name_cannot_be_a_word_that_the_page_uses_for_a_seat(open_page):
    page = open_page(locale=pseudo.TAG)
    page.goto("/flags")
    expect(page.locator("main")).to_have_attribute("data-phase", "choosing")
    page.locator("[data-opens=new-game]").click()
    dialog = page.locator("#new-game")
    dialog.locator("[value=person]").check()
    for name in ("you", *map(pseudo.stretch, ("You", "Computer", "Amber"))):
        dialog.locator("[name=south]").fill(name)
        dialog.locator("[type=submit]").click()
        expect(dialog.get_by_role("alert")).to_contain_text(f"“{name}”")


def test_the_banner_does_not_show_the_english_reason_of_a_closed_socket(open_page):
    page = open_page(locale=pseudo.TAG)
    page.route_web_socket(
        "**/socket*", lambda socket: socket.close(code=TOO_MUCH, reason="Too much.")
    )
    page.goto("/flags")
    expect(page.locator("#offline")).to_contain_text(pseudo.stretch("Too many games")[:-1])
