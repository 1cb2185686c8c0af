"""The hint, the bar and the review, as a player meets them."""

import re

import pytest
from playwright.sync_api import expect

from sapper.core.codec import encode
from tests.browser.minefield.page import MinefieldPage
from tests.minefield.test_coach import finished

COMPILING_MS = 90_000


def test_a_hint_and_the_bar_lead_to_a_win_and_on_to_its_review(page, server):
    game = MinefieldPage(page, server).plant([1, 3, 3], south=["off"] * 3 + [(0, 1)])
    bar, arrow = page.locator("#chance"), page.locator("[data-arrow]")
    expect(bar).to_be_hidden()
    early = page.request.get(f"{page.url}/review")
    assert early.status == 409
    assert "still being played" in early.text()

    page.get_by_role("button", name="Hint").click()
    expect(game.note).to_contain_text("bring a marker off", timeout=COMPILING_MS)
    expect(arrow).to_have_attribute("aria-label", "Best move: From Row 1, column 2 to the exit.")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("checkbox", name="Chance of winning").check()
    page.keyboard.press("Escape")
    expect(bar).to_have_attribute("aria-label", re.compile("You 100%"), timeout=COMPILING_MS)

    game.click((0, 1), "off")
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    expect(arrow).to_have_count(0)
    page.get_by_role("link", name="Review").click()
    expect(game.status).to_contain_text("You chose: bring a marker off", timeout=COMPILING_MS)
    expect(game.note).to_have_text("The best choice.")


def test_a_hint_picks_up_its_marker_whichever_was_in_hand(page, server):
    game = MinefieldPage(page, server).plant([1, 3, 3], south=["off", (0, 1), (4, 4)], goal=2)
    game.at((4, 4)).click()
    page.get_by_role("button", name="Hint").click()
    expect(game.note).to_contain_text("bring a marker off", timeout=COMPILING_MS)
    game.at("off").click()
    expect(game.status).to_contain_text("You won")


def test_a_phone_shows_the_whole_of_a_long_hint_and_the_dice_stay_put(phone, server):
    game = MinefieldPage(phone, server).plant([1, 3, 3], south=["off"] * 3 + [(0, 1)])
    dice, words = phone.locator(".mf-dice-panel"), phone.locator(".mf-words")
    before = dice.bounding_box()
    phone.get_by_role("button", name="Hint").tap()
    expect(game.note).to_contain_text("if you end the turn", timeout=COMPILING_MS)
    assert words.evaluate("it => it.scrollHeight - it.clientHeight") == 0
    assert dice.bounding_box() == before


@pytest.mark.parametrize("device", ["page", "phone"])
def test_stepping_through_a_review(request, server, device):
    page = request.getfixturevalue(device)
    play, seen = finished(1)
    game, count = MinefieldPage(page, server).open(), len(seen) + 1
    game.open(server.plant("minefield", list(map(encode, play.events)), game.room) + "/review")
    counter = page.locator(".stepper-count")
    expect(counter).to_have_text(f"1 of {count}", timeout=COMPILING_MS)
    expect(page.locator("#dice-check")).to_contain_text(f"All {play.state.rolls} rolls follow")
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="Next step").click()
    page.keyboard.press("ArrowRight")
    expect(counter).to_have_text(f"3 of {count}")
    page.keyboard.press("End")
    expect(game.status).to_contain_text("won, by 2 markers")
    page.get_by_role("slider").fill("4")
    page.get_by_role("slider").press("ArrowLeft")
    expect(counter).to_have_text(f"4 of {count}")
    graph = page.locator("#graph")
    graph.click(position={"x": graph.bounding_box()["width"] * 6 / (count - 1), "y": 20})
    expect(counter).to_have_text(f"7 of {count}")

    worst = page.locator("[data-step]").first
    worst.click()
    expect(counter).to_have_text(f"{int(worst.get_attribute('data-step')) + 1} of {count}")
    expect(game.note).to_contain_text("Better by")
    assert page.locator(".review-words").evaluate("it => it.scrollHeight <= it.clientHeight")
    expect(page.locator("[data-arrow]").first).to_be_in_viewport()

    figures = page.locator("#luck-and-skill dd").all_inner_texts()
    *parts, result = (float(text.replace("\N{MINUS SIGN}", "-").rstrip("%")) for text in figures)
    assert sum(parts) == pytest.approx(result)


def test_finding_the_better_move_and_playing_on(open_page, server):
    page = open_page(viewport={"width": 375, "height": 553})
    game = MinefieldPage(page, server).open()
    address = server.plant("minefield", list(map(encode, finished(1)[0].events)), game.room)
    room = address.rpartition("/")[2]
    steps = page.request.post(f"/api/games/{room}/advice/review", timeout=COMPILING_MS).json()[
        "steps"
    ]
    at, step = next(
        (at, step)
        for at, step in enumerate(steps[:-1])
        if step["best"]["move"] and step["choices"][-1]["slip"] and not step["choices"][-1]["move"]
        if step["side"] == "south"
    )
    game.open(f"{address}/review")
    expect(page.locator(".stepper-count")).to_contain_text("1 of")
    page.get_by_role("slider").fill(str(at))
    for selector in ("#play-area", "#dice-panel", ".review-actions", ".stepper"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Find the better move").click()
    expect(page.locator("[data-arrow=best]")).to_have_count(0)
    page.keyboard.press("ArrowRight")  # The board has the arrows now.
    page.keyboard.press("e")
    cost = step["choices"][-1]["loss"] * 100
    expect(game.status).to_have_text(f"This costs {cost:.1f} points: end the turn.")
    for place in step["best"]["move"].values():
        game.at(place).click()
    expect(game.status).to_contain_text("Right!")
    expect(page.locator("[data-arrow=best]")).to_have_count(1)
    page.get_by_role("button", name="Play on from here").click()
    expect(game.status).to_contain_text("Your turn")
    assert room not in page.url


def test_each_level_is_offered_with_a_word_on_it(page, server):
    MinefieldPage(page, server).open()
    page.get_by_role("button", name="New game").click()
    expect(page.get_by_role("radio", name="Normal")).to_be_checked()
    for level in ("easy", "normal", "hard", "expert"):
        page.get_by_role("radio", name=level).check()
        expect(page.locator("[data-level]:visible")).to_have_attribute("data-level", level)


@pytest.mark.parametrize("trouble", ["refused", "unanswered"])
def test_a_request_that_fails_leaves_no_figure(page, server, trouble):
    page.add_init_script("""localStorage['sapper.minefield'] = '{"speed":"instant","bar":true}'""")
    game = MinefieldPage(page, server).plant([4, 2, 3], south=[(3, 0)], rolls=[3])
    bar, hint = page.locator("#chance"), page.get_by_role("button", name="Hint")
    expect(bar).to_contain_text("%", timeout=COMPILING_MS)
    hint.click()
    expect(game.note).to_contain_text("%")
    page.route(
        "**/advice/*", lambda it: it.fulfill(status=500) if trouble == "refused" else it.abort()
    )
    hint.click()
    expect(game.note).to_contain_text("could not" if trouble == "refused" else "thinking")
    expect(page.locator("[data-arrow]")).to_have_count(0)
    game.click((3, 0), (2, 0))
    expect(bar).to_have_attribute("aria-label", "Chance of winning: not known")
    expect(bar).not_to_contain_text("%")


def test_a_hint_goes_when_another_tab_moves(page, server):
    game = MinefieldPage(page, server).plant([4, 2, 3], south=[(3, 0)], rolls=[3])
    page.get_by_role("button", name="Hint").click()
    expect(game.note).to_contain_text("%", timeout=COMPILING_MS)
    MinefieldPage(page.context.new_page(), server).open(page.url).click((3, 0), (2, 0))
    expect(game.note).not_to_contain_text("%")


def test_a_slow_review_says_why(page, server):
    game, held = MinefieldPage(page, server).open(), []
    page.route("**/advice/review", lambda route: held.append(route))
    events = list(map(encode, finished(1)[0].events))
    game.open(server.plant("minefield", events, game.room) + "/review")
    expect(game.note).to_contain_text("waits up to a minute for the coach to be compiled")
    held[0].continue_()
    expect(game.note).not_to_contain_text("compiled", timeout=COMPILING_MS)
