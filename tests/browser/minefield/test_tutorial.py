"""A newcomer takes the guided game, by touch."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.minefield.page import MinefieldPage
from tests.browser.minefield.test_layout import check


def test_the_guided_game_from_its_offer_to_a_real_game(open_page, server):
    page = open_page(**{**PHONE, "viewport": {"width": 375, "height": 553}})
    game = MinefieldPage(page, server).open()
    offer, pointed = page.get_by_role("link", name="Learn to play"), page.locator("[data-pointed]")
    offer.tap()
    expect(game.status).to_contain_text("enter the board")
    board = check(page)
    game.at((5, 1)).tap()
    expect(game.note).to_contain_text("follow the arrow")
    assert check(page) == board

    for words in ("enter the board", "rerolled", "set aside", "Detonator", "capture"):
        expect(game.status).to_contain_text(words)
        expect(pointed).to_be_visible()
        assert check(page) == board
        pointed.tap()
    expect(game.status).to_contain_text("frozen")
    assert page.url.rpartition("/")[2] not in page.request.get("/unfinished").text()
    page.reload()
    for words in ("frozen", "keep going", "onto the far row", "exit"):
        expect(game.status).to_contain_text(words)
        pointed.tap()

    expect(game.status).to_contain_text("Well played!")
    assert check(page) == board
    expect(game.log.locator(".mf-divider")).to_have_text(["Round 2 begins", "Round 1 begins"])
    expect(game.log).not_to_contain_text("sealed")
    assert page.url.rpartition("/")[2] not in page.request.get("/profile").text()
    page.get_by_role("link", name="Play a real game").tap()
    expect(game.log).to_contain_text("sealed")
    expect(offer).to_be_hidden()
