"""Inviting a friend, and the endings that are no part of a game's rules."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.friends_page import Visitor, end_turn, to_move

STIRRED = {"stirs": 2}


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
    expect(ann.page.get_by_role("gridcell")).to_have_count(36)
    bo.page.goto("/minefield/rules")
    expect(ann.notice).to_have_text(re.compile(r"Bo is away. You can claim the win in 0:0\d"))
    ann.press("Claim the win")
    expect(ann.status).to_have_text("Bo was away too long. You won.")
    bo.page.goto(link)
    expect(bo.status).to_have_text("You were away too long. Ann won.")


def test_a_clock_runs_out(ann, bo):
    bo.accept(ann.invite_on_terms("minefield", STIRRED, clock_seconds=2), "Bo")
    moved = set()
    while len(moved) < 2:
        moved.add(mover := to_move(ann, bo))
        end_turn(mover)
    for visitor in (ann, bo):
        expect(visitor.status).to_contain_text("ran out of time.")
        expect(visitor.page.locator("#match")).to_contain_text("0:00")


def test_a_phone_that_wakes_with_a_dead_socket_catches_up(ann, bo):
    bo.accept(ann.invite("Minefield", "Ann"), "Bo")
    expect(bo.page.get_by_role("gridcell")).to_have_count(36)
    bo.page.evaluate("socket.onmessage = null")
    ann.press("Resign", "Yes, resign")
    ann.wait_for("over")
    bo.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(bo.status).to_have_text("Ann resigned. You won.")
