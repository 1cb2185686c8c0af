"""Games that end without the goal being reached: in play, in the replay and in the review."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.friends_page import Visitor, end_turn, to_move
from tests.browser.minefield.page import MinefieldPage
from tests.browser.minefield.test_coach import COMPILING_MS


def newest_entry(page):
    return page.locator("#log .mf-entry").first


def split_of(page):
    expect(page.locator("#luck-and-skill")).to_be_visible(timeout=COMPILING_MS)
    names, figures = (
        page.locator(f"#luck-and-skill {tag}").all_inner_texts() for tag in ("dt", "dd")
    )
    numbers = (float(text.replace("\N{MINUS SIGN}", "-").rstrip("%")) for text in figures)
    return dict(zip(names, numbers, strict=True))


def expect_told_everywhere(page, sentence):
    """Ends on the review."""
    address = page.url
    expect(newest_entry(page)).to_have_text(sentence)
    page.reload()
    expect(newest_entry(page)).to_have_text(sentence)
    for suffix in ("replay", "review"):
        page.goto(f"{address}/{suffix}")
        expect(page.locator("main")).not_to_have_attribute(
            "aria-busy", "true", timeout=COMPILING_MS
        )
        page.keyboard.press("End")
        expect(newest_entry(page)).to_have_text(sentence)


def test_resigning_at_once_is_no_bad_luck(page, server):
    MinefieldPage(page, server).plant([2, 3, 4]).settle()
    Visitor(page).press("Resign", "Yes, resign")
    expect_told_everywhere(page, "You resigned. Computer won.")
    split = split_of(page)
    assert split["Luck of the dice"] == 0
    assert -split["Your chance given up by resigning"] == split["Your chance at the first move"] > 0


@pytest.mark.parametrize(
    ("terms", "sentence", "line"),
    [
        ({"clock_seconds": 8}, "Bo ran out of time. You won.", "running out of time"),
        ({"claim_seconds": 5}, "Bo was away too long. You won.", "being away"),
    ],
)
def test_a_friend_who_stops_playing_gives_up_their_chance(open_page, terms, sentence, line):
    ann, bo = Visitor(open_page()), Visitor(open_page())
    bo.accept(ann.invite_on_terms("minefield", {}, **terms), "Bo")
    moved = set()
    while (mover := to_move(ann, bo)) is ann or len(moved) < 2:
        end_turn(mover)
        moved.add(mover)
    if "claim_seconds" in terms:
        bo.page.close()
        ann.press("Claim the win")
    expect_told_everywhere(ann.page, sentence)
    *parts, result = (split := split_of(ann.page)).values()
    assert split[f"Bo\u2019s chance given up by {line}"] > 0
    assert sum(parts) == pytest.approx(result) == 100


@pytest.mark.parametrize("rolled", [True, False])
def test_a_game_that_is_called_off_takes_no_moves_and_has_no_review(open_page, rolled):
    ann, bo = Visitor(open_page()), Visitor(open_page())
    link = ann.invite_on_terms("minefield", {"stirs": 2}, claim_seconds=5)
    if not rolled:
        ann.page.close()
    bo.accept(link, "Bo")
    stays, leaves = (bo, ann)
    if rolled:
        stays = to_move(ann, bo)
        leaves = bo if stays is ann else ann
    leaves.page.close()
    page = stays.page
    page.locator("[data-action=claim]:visible, [data-action*=call]:visible").click()
    ending = re.compile("called off")
    for _ in ("live", "reloaded"):
        expect(stays.status).to_have_text(ending)
        expect(stays.button("End Turn")).to_be_hidden()
        expect(page.locator("[data-movable]")).to_have_count(0)
        expect(page.get_by_role("link", name="Review")).to_be_hidden()
        page.reload()
    assert "called off" in page.request.get(f"{link}/review").text()
    page.goto(f"{link}/replay")
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    page.keyboard.press("End")
    expect(stays.status).to_have_text(ending)
    expect(page.locator("#review")).to_be_hidden()


def test_a_stored_loss_on_a_board_that_was_never_rolled(page, server):
    game = MinefieldPage(page, server).open()
    started = {"kind": "started", "goal": 4, "secret": "00" * 32, "stirs": 2}
    address = server.plant("minefield", [started, {"kind": "won", "side": "north"}], game.room)
    page.goto(f"{address}/review")
    expect(game.note).to_have_text("The board was never rolled, so there is nothing to review.")
    expect(page.locator("#luck-and-skill")).to_be_hidden()
    page.goto(f"{address}/replay")
    expect(game.status).to_contain_text("Computer won")
