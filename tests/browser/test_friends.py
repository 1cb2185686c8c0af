"""Inviting a friend, and the endings that are no part of a game's rules."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.flags.page import FlagsPage
from tests.browser.friends_page import Visitor, double_tap, move_once_each

STIRRED = {"stirs": 2}
CALLED_OFF = "The game was called off before both players had moved."


@pytest.fixture
def ann(page):
    return Visitor(page)


@pytest.fixture
def bo(phone):
    return Visitor(phone)


def test_a_link_is_copied_on_plain_http_and_a_code_leads_to_the_seat(ann, bo):
    ann.page.add_init_script("delete Navigator.prototype.clipboard")
    link = ann.invite("Minefield", "<b>Ann</b>", "5 min")
    assert link == ann.page.url
    expect(ann.page.get_by_role("dialog")).to_contain_text("serve --host 0.0.0.0")
    expect(ann.page.get_by_role("img", name="QR code")).to_be_hidden()
    code = ann.page.locator("#invite-code").inner_text()
    ann.press("Copy link")
    expect(ann.page.locator("#invite-copied")).to_have_text("Copied.")
    ann.page.goto("/")
    ann.page.get_by_label("Have a code?").press("ControlOrMeta+v")
    assert link.startswith(ann.page.get_by_label("Have a code?").input_value() or "nothing")

    bo.page.goto("/")
    bo.page.get_by_label("Have a code?").fill(code.lower())
    bo.press("Join")
    expect(bo.page.get_by_role("dialog")).to_contain_text("<b>Ann</b> invites you")
    expect(bo.page.get_by_role("dialog")).to_contain_text("Each player has 5 minutes")
    bo.press("Just watch", "Join", "Accept")
    expect(bo.status).to_contain_text("once both players are here")
    expect(bo.rival).to_contain_text("<b>Ann</b>away5:00")

    ann.page.reload()
    expect(ann.page.locator(".unfinished li")).to_have_count(1)
    ann.page.get_by_role("link", name="Your turn against").click()
    expect(bo.page.get_by_role("gridcell")).to_have_count(36)
    expect(bo.rival).to_contain_text("connected")
    assert bo.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("title", ["Minefield", "Flags"])
def test_a_cancelled_invitation_seats_nobody(ann, bo, title):
    bo.page.goto(ann.invite(title, ""))
    expect(bo.button("Accept")).to_be_visible()
    ann.press("Close", "Cancel game")
    for visitor in (ann, bo):
        expect(visitor.status).to_have_text("The invitation was cancelled.")
    expect(bo.button("Accept")).to_be_hidden()


def test_resigning_against_the_computer_asks_first(ann):
    ann.page.goto("/minefield?friend")
    ann.press("Cancel")
    ann.wait_for("choosing")
    ann.press("Resign", "Keep playing")
    ann.wait_for("choosing")
    ann.press("Resign", "Yes, resign")
    expect(ann.status).to_have_text("You resigned. Computer won.")
    expect(ann.button("Resign")).to_be_disabled()
    ann.page.route("**/advice/review", lambda it: it.fulfill(status=503, json={"error": "Busy."}))
    ann.page.get_by_role("link", name="Review").click()
    expect(ann.status).to_have_text("Busy.")
    expect(ann.page.locator("#dice-check")).to_be_visible()  # It does not need the coach.
    expect(ann.page.locator("#outcome")).to_have_text("You resigned. Computer won.")


def test_the_win_is_claimed_from_a_friend_who_stays_away(ann, bo):
    link = ann.invite_on_terms("minefield", STIRRED, claim_seconds=5)
    bo.accept(link, "Bo")
    move_once_each(ann, bo)
    bo.page.goto("/minefield/rules")
    expect(ann.notice).to_have_text(re.compile(r"Bo is away. You can claim the win in 0:0\d"))
    ann.press("Claim the win")
    expect(ann.status).to_have_text("Bo was away too long. You won.")
    bo.page.goto(link)
    expect(bo.status).to_have_text("You were away too long. Ann won.")


def test_a_clock_runs_out(ann, bo):
    bo.accept(ann.invite_on_terms("minefield", STIRRED, clock_seconds=2), "Bo")
    move_once_each(ann, bo)
    for visitor in (ann, bo):
        expect(visitor.status).to_contain_text("ran out of time.")
        expect(visitor.page.locator("#match")).to_contain_text("0:00")


def test_a_phone_that_wakes_with_a_dead_socket_catches_up(ann, bo):
    bo.accept(ann.invite("Minefield", "Ann"), "Bo")
    expect(bo.page.get_by_role("gridcell")).to_have_count(36)
    bo.page.evaluate("socket.isDead = true")
    ann.press("Resign", "Yes, resign")
    ann.wait_for("over")
    bo.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(bo.status).to_have_text("Ann resigned. You won.")


@pytest.mark.parametrize(("game", "options"), [("minefield", STIRRED), ("flags", {})])
def test_a_game_in_which_a_side_never_moved_is_called_off(ann, bo, game, options):
    link = ann.invite_on_terms(game, options, claim_seconds=5)
    bo.accept(link, "Bo")
    bo.page.goto("/")
    expect(ann.notice).to_contain_text("Bo is away. You can call the game off in")
    ann.press("Call it off")
    expect(ann.status).to_have_text(CALLED_OFF)
    bo.page.goto(link)
    expect(bo.status).to_have_text(CALLED_OFF)
    expect(ann.rival).to_contain_text("Boconnected")
    bo.page.evaluate("asked.clear()")  # The page resends a seed value that it left unconfirmed.
    double_tap(bo.button("Rematch"))
    expect(bo.button("Withdraw")).to_be_visible()
    assert bo.page.evaluate("asked.size") == 1
    ann.pause()
    ann.press("Accept")
    expect(bo.you).to_have_attribute("data-seat", "0")
    expect(bo.score).to_have_text("0\u20130")


def test_a_timed_game_that_never_starts_counts_down_and_is_called_off(ann, bo):
    bo.accept(ann.invite_on_terms("flags", {}, clock_seconds=60, claim_seconds=5), "Bo")
    expect(ann.notice).to_contain_text("Unless you both move, the game is called off in 0:0")
    for visitor in (ann, bo):
        expect(visitor.status).to_have_text(CALLED_OFF)


@pytest.mark.parametrize("title", ["Minefield", "Flags"])
def test_leaving_a_timed_game_asks_first(ann, bo, server, title):
    link = ann.invite(title, "Ann", "20 min")
    bo.accept(link, "Bo")
    question = ann.page.get_by_role("dialog", name="Leave this timed game?")
    lobby = ann.page.get_by_role("link", name="Sapper")
    prompts = []
    ann.page.on("dialog", lambda prompt: (prompts.append(prompt.type), prompt.dismiss()))
    for way_out in (ann.button("New game"), ann.button("Play a friend"), lobby):
        way_out.click()
        expect(question).to_contain_text("is called off unless you both move")
        ann.press("Keep playing")
    with ann.page.expect_event("dialog"):
        ann.page.evaluate("history.back()")
    assert (prompts, ann.page.url) == (["beforeunload"], link)

    if title == "Minefield":
        move_once_each(ann, bo)
    else:
        for player in (ann, bo):
            FlagsPage(player.page, server).miss()
    ann.press("New game")
    expect(question).to_contain_text("you can lose the game")
    ann.press("Leave")
    expect(ann.page.get_by_role("dialog")).to_have_accessible_name("New game")
    ann.page.keyboard.press("Escape")
    lobby.click()
    ann.press("Leave")
    expect(ann.page).to_have_url("/")
    assert prompts == ["beforeunload"]

    bo.press("Resign", "Yes, resign")
    bo.wait_for("over")
    bo.press("New game")
    expect(bo.page.get_by_role("dialog")).to_have_accessible_name("New game")
