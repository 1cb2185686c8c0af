"""The review of a game of Flags, as a player meets it."""

import re

import pytest
from playwright.sync_api import expect

from sapper.core.codec import encode
from sapper.flags.events import Open
from tests.browser.flags.page import FlagsPage
from tests.flags.fields import played

COMPILING_MS = 150_000
SMALL_PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = SMALL_PHONE | {"viewport": {"width": 844, "height": 390}}


def plant_lost_game(page, server):
    """Blue's flood proves row 5 to be mines. Amber takes two, and then both overlook the rest."""
    play = played(*map(Open, [(9, 3), (4, 0), (4, 1), (1, 0), (1, 5), (4, 2)]))
    play.record(play.rules.forfeit(play.state, 0))
    room = FlagsPage(page, server).open().room
    return server.plant("flags", list(map(encode, play.events)), room)


def open_review(page, server):
    page.goto(f"{plant_lost_game(page, server)}/replay")
    page.get_by_role("link", name="review").click()
    expect(page.locator(".stepper-count")).to_have_text("1 of 7", timeout=COMPILING_MS)
    return FlagsPage(page, server)


def test_the_better_move_is_drawn_and_then_found_by_keyboard(page, server):
    game = open_review(page, server)
    page.get_by_role("button", name="Move 5: A certain mine missed").click()
    expect(game.status).to_have_text("You chose: open row 2, column 6.")
    assert game.covered_by("[data-move=played]") == ((1, 5), (1, 5))
    assert game.covered_by("[data-move=best]") == ((4, 2), (4, 2))

    page.get_by_role("button", name="Find the better move").press("Enter")
    expect(page.locator("[data-move=best]")).to_be_hidden()
    expect(page.locator("[data-step='4'] small")).to_be_hidden()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(game.status).to_have_text(re.compile(r"This costs [\d.]+ points: open row 2, column 2"))
    for key in ("PageDown", "Enter"):
        page.keyboard.press(key)
    expect(game.note).to_contain_text("already open")
    game.at((4, 9)).click()  # Not the coach's mine, but just as certain.
    expect(game.status).to_have_text("Right! No move is better: open row 5, column 10.")
    expect(page.locator(".stepper-count")).to_have_text("5 of 7")


@pytest.mark.parametrize("device", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "sideways"])
def test_a_phone_tries_the_bomb_gives_up_and_plays_on(open_page, server, device):
    page = open_page(**device)
    game = open_review(page, server)
    page.locator("[data-step='4']").tap()
    for selector in ("[role=grid]", ".review-words", ".review-actions", ".stepper"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    rows = game.rows()
    page.get_by_role("button", name="Find the better move").tap()
    page.get_by_role("button", name="Bomb", exact=True).tap()
    game.at((15, 15)).tap()
    expect(game.status).to_contain_text("points: bomb row 16, column 16")
    assert game.covered_by("[data-move=played]") == ((11, 11), (15, 15))
    page.get_by_role("button", name="Show the move").tap()
    expect(game.status).to_have_text("The best move: open row 5, column 3.")

    held = []
    page.route("**/play-on", lambda route: held.append(route))
    page.wait_for_timeout(400)  # Any sooner would be the second half of a double tap.
    page.get_by_role("button", name="Play on from here").dblclick()
    page.wait_for_timeout(100)
    [request] = held
    request.continue_()
    page.wait_for_url(re.compile(r"/flags/[^/]+$"))
    expect(game.status).to_contain_text("Your turn")
    assert game.rows() == rows
    page.go_back()
    expect(page.locator(".stepper-count")).to_have_text("5 of 7", timeout=30_000)


def test_a_try_needs_a_finished_game_and_one_of_its_steps(page, server):
    def attempt(room, **body):
        move = {"step": 0, "row": 0, "col": 0} | body
        answer = page.request.post(f"/api/games/{room}/review/try", data=move)
        return answer.status, answer.json()["code"]

    assert attempt(FlagsPage(page, server).open().room) == (409, "no_winner")
    room = plant_lost_game(page, server).rpartition("/")[2]
    assert attempt(room, step=6) == attempt(room, step=-1) == (400, "malformed")
    assert attempt(room, row=16) == (409, "no_such_square")
    assert attempt(room, bomb=True) == (409, "bomb_not_behind")
