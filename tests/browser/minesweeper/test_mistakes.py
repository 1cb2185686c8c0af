from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper
from tests.browser.tour import COMPILING_MS, press


def test_a_loss_becomes_an_exercise_that_returns_after_help(page, server):
    game = Sweeper(page, server).begin()
    game.click(2, 3)
    press(page, "Give up")
    game.says("lost")
    page.goto("/learn")
    page.get_by_role("link", name="Try 1 missed position again").click(timeout=COMPILING_MS)
    press(page, "Show me")
    page.locator("[data-highlight=safe]").first.click()
    game.says("This position will come back later.")
    press(page, "Next")
    game.says("comes back in 10 minutes")
    expect(page.locator("#tool")).to_be_hidden()
    expect(page.get_by_role("grid")).to_be_hidden()
    expect(page.get_by_role("link", name="Play Minesweeper")).to_be_focused()
