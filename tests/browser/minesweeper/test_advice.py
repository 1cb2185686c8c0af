import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper


@pytest.fixture
def game(page, server):
    return Sweeper(page, server).begin()


def lit(game, light):
    return game.page.locator(f"[data-highlight={light}]")


def test_a_hint_comes_in_two_steps_and_goes_with_the_next_move(game):
    game.button("Hint").click()
    game.says("dotted area")
    game.says("Does not count for rankings")
    expect(lit(game, "safe")).to_have_count(0)
    game.keys("h")
    expect(game.cell(2, 4)).to_have_attribute("aria-description", "proved safe")
    game.says("the ringed square is safe")
    game.flag((2, 3))
    game.looks(2, 3, "F")
    expect(lit(game, "safe")).to_have_count(1)
    game.click(2, 4)
    expect(game.page.locator("[data-highlight]")).to_have_count(0)


def test_the_chances_follow_the_game_and_are_off_in_the_next(game):
    game.keys("o")
    expect(game.cell(2, 3)).to_have_attribute("data-chance", "100", timeout=120_000)
    expect(game.cell(3, 4)).to_have_attribute("aria-description", "33% chance of a mine")
    game.click(2, 4)
    expect(game.cell(3, 4)).to_have_attribute("data-chance", "0")
    game.keys("n")
    expect(game.button("Chances")).to_have_attribute("aria-pressed", "false")
    expect(game.page.locator("[data-chance]")).to_have_count(0)


def test_a_slow_answer_shows_progress_and_a_stale_one_is_dropped(game):
    held = []
    game.page.route("**/advice/hint", lambda route: held.append(route))
    game.keys("h")
    expect(game.page.locator("#advice progress")).to_be_visible()
    game.click(2, 4)
    game.looks(2, 4, "1")
    expect(game.page.locator("#advice")).to_be_hidden()
    with game.page.expect_request_finished():
        held[0].fulfill(json={"steps": [{"words": "Stale", "lights": {"safe": [[2, 4]]}}]})
    game.flag((2, 3))
    game.says("A number counts the mines around it. Open every safe square")
    game.clicks()
    expect(game.page.locator("#advice")).to_be_hidden()


@pytest.mark.player_check
def test_a_mistake_is_named_and_the_safe_square_waits_to_be_asked_for(game):
    game.click(2, 3)
    game.says("Avoidable")
    expect(lit(game, "safe")).to_have_count(0)
    game.button("Show me").click()
    expect(game.cell(2, 4)).to_have_attribute("data-highlight", "safe")
    game.button("Undo").click()
    expect(lit(game, "safe")).to_have_count(0)


@pytest.mark.player_check
def test_a_lost_coin_toss_is_called_forced_after_a_reload_too(page, server):
    game = Sweeper(page, server).plant("..* ...")
    game.click(0, 0)
    game.click(0, 2)
    game.button("Give up").click()
    game.says("You lost. A forced guess, 50%")
    game.reload()
    game.says("You lost. A forced guess, 50%")
