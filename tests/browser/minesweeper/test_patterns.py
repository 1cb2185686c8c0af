import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import OPENING, Sweeper

LESSON = "Lesson: Full numbers"


@pytest.fixture
def game(page, server):
    return Sweeper(page, server).begin()


def test_the_lesson_of_a_hint_opens_beside_the_running_game(game):
    game.keys("h")
    with game.page.expect_popup() as opened:
        game.page.get_by_role("link", name=LESSON).click()
    assert opened.value.url.endswith("/learn/full")
    opened.value.close()
    game.shows(OPENING)


@pytest.mark.parametrize(("width", "height"), [(375, 553), (844, 390)])
def test_a_loss_can_be_tried_again_from_before_the_click(game, width, height):
    page, lost = game.page, game.room
    page.set_viewport_size({"width": width, "height": height})
    game.click(2, 3)
    expect(page.get_by_role("link", name=LESSON)).to_be_in_viewport(ratio=0.5)
    expect(game.button("Retry move")).to_be_hidden()
    game.button("Give up").click()
    game.says("You lost. Avoidable")
    for button in page.locator(".offers .button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
        assert button.evaluate("it => it.scrollWidth <= it.clientWidth")
    game.button("Retry move").press("Enter")
    game.moves_on_from(lost)
    game.shows(OPENING)
    game.says("Does not count for rankings")


def test_the_second_half_of_a_double_click_on_give_up_does_not_try_again(game):
    page, asked = game.page, []
    page.on("request", lambda request: asked.append(request.url))
    game.click(2, 3)
    # Both buttons are pinned to one place, as some width of window and length of words would do.
    for name in ("#try-again", "[data-does=give-up]"):
        page.locator(f".offers {name}").evaluate(
            "it => Object.assign(it.style, {position: 'fixed', top: '200px', left: 0, zIndex: 9})"
        )
    game.button("Give up").dblclick(delay=60)
    game.says("You lost. Avoidable")
    assert not [url for url in asked if url.endswith("/try-again")]


def test_the_replay_totals_the_patterns_and_offers_another_try(game):
    page, lost = game.page, game.room
    game.click(2, 3)
    game.button("Give up").click()
    page.get_by_role("link", name="Watch replay").press("Enter")
    expect(page.locator("#patterns tr > *")).to_contain_text(["Full numbers", "1", "1", " s"])
    game.button("Blunder").click()
    expect(page.get_by_role("link", name=LESSON)).to_have_attribute("href", "/learn/full")
    game.button("Retry move").click()
    game.says("Does not count for rankings")
    game.shows(OPENING)
    assert game.room != lost
