"""The result beside the board: what it means, its measures, and this sitting."""

import re

import pytest
from playwright.sync_api import expect

from sapper.minesweeper.measures import MEASURES
from tests.browser.minesweeper.page import Sweeper

SMALL_PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
RANKABLE_MS = 600


def win(game, mine=1, after_ms=RANKABLE_MS):
    """Wins on 8×8, a ranked level. `mine` varies the layout, since a repeated one is unranked."""
    last_row = "".join("*" if col in (0, mine) else "." for col in range(8))
    game.plant("........ " * 6 + f"******** {last_row}").click(0, 0)
    game.looks(5, 0, "2")
    board = game.page.get_by_role("grid").bounding_box()
    game.page.wait_for_timeout(after_ms)
    for col in range(8):
        if last_row[col] == ".":
            game.click(7, col)
    game.says("You won")
    assert game.page.get_by_role("grid").bounding_box() == board


def test_a_best_is_told_and_the_sitting_outlasts_its_game(page, server):
    game, result = Sweeper(page, server), page.locator("#result")
    win(game)
    expect(result).to_contain_text("A first win")
    first = page.locator("[data-measure=time_ms] .value").inner_text()
    win(game, mine=2, after_ms=float(first.removesuffix(" s")) * 1000)
    expect(result).to_contain_text(re.compile(r"Won.* s behind your best of [\d.]+ s\.", re.S))
    expect(page.locator("[data-measure=time_ms] .average")).to_have_text(first)

    game.keys("F2")
    expect(result).to_contain_text("The result appears here")
    expect(page.locator("#sitting")).to_contain_text(re.compile(rf"Games2\s+Wins2\s+Best{first}"))
    expect(page.locator(".sitting-bars span")).to_have_count(2)
    game.reload()
    expect(page.locator("#sitting-games")).to_have_text("2")


def test_a_game_left_with_f2_joins_the_sitting(page, server):
    Sweeper(page, server).begin().keys("F2")
    expect(page.locator("#sitting-games")).to_have_text("1")


def test_a_late_summary_stays_off_the_next_game(page, server):
    game, held = Sweeper(page, server), []
    page.route("**/summary", lambda route: held.append(route))
    win(game)
    game.says("Counts for rankings")
    game.keys("F2")
    game.looks(0, 0, "H")
    held[0].continue_()
    expect(page.locator("#sitting-wins")).to_have_text("1")
    expect(page.locator("#result")).to_contain_text("The result appears here")
    expect(page.locator("#rail")).not_to_have_attribute("data-best", "")


def test_the_player_chooses_the_measures_and_has_them_explained(page, server):
    game, shown = Sweeper(page, server).visit(), page.locator("[data-measure]:visible")
    expect(shown).to_have_count(4)
    game.button("Choose measures").click()
    game.button("All").click()
    page.locator("#measure-choice [value=rqp]").uncheck()
    game.reload()
    expect(shown).to_have_count(len(MEASURES) - 1)
    explanation = page.locator("#rail").get_by_text(MEASURES["stnb"].explanation)
    expect(explanation).to_be_hidden()
    game.button("STNB").press("Enter")
    expect(explanation).to_be_in_viewport()


def test_a_phone_opens_the_sheet_for_a_best_and_lets_the_next_tap_through(open_page, server):
    page = open_page(**SMALL_PHONE)
    game, body = Sweeper(page, server), page.locator("#rail-body")
    page.route("**/summary", as_second_place)
    win(game)
    expect(body).to_be_visible()
    expect(body).to_contain_text("Your best by 1.8 s. No. 2 on this server.")
    place = body.get_by_role("link", name="No. 2 on this server.")
    expect(place).to_have_attribute("href", "/rankings?level=classic&table=general&imported=0")
    game.button("Play again").tap()
    game.looks(0, 0, "H")
    expect(body).to_be_hidden()
    page.get_by_role("button", name="This sitting: 1 of 1 won").tap()
    expect(page.locator("#sitting")).to_be_in_viewport()
    game.keys("Escape")
    expect(body).to_be_hidden()


def as_second_place(route):
    ranking = {"place": 2, "category": "general", "with_imports": False}
    best = {"first_win": False, "new_best": True, "best_by_ms": 1812, "ranking": ranking}
    route.fulfill(json=route.fetch().json() | best)


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (1280, 720)])
def test_professional_fits_beside_the_rail(open_page, server, width, height):
    page = open_page(viewport={"width": width, "height": height})
    game = Sweeper(page, server).visit("professional")
    expect(game.cell(15, 29)).to_be_in_viewport(ratio=1)
    corner, rail = game.cell(15, 29).bounding_box(), page.locator("#rail").bounding_box()
    assert corner["width"] >= 26
    assert corner["x"] + corner["width"] < rail["x"]
