"""The daily page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.daily import Clock, clear

GAME = re.compile(r"/minesweeper/[\w-]+$")


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def server(clock, tmp_path_factory):
    running = clock.serve(tmp_path_factory.mktemp("daily") / "sapper.db")
    yield running
    running.kill()


def test_a_board_is_started_left_cleared_and_shared(page, server, clock):
    page.add_init_script("delete Navigator.prototype.clipboard")  # As on plain HTTP.
    page.goto("/daily")
    card = page.locator("#beginner")
    card.get_by_role("button", name="Start").dblclick()
    expect(page).to_have_url(GAME)
    room = page.url.rpartition("/")[2]
    page.go_back()
    expect(card).to_contain_text("Your clock is running.")

    same_player = Client(server)
    same_player.http.cookies.update({it["name"]: it["value"] for it in page.context.cookies()})
    same_player.play(room, "open", square=min(server.mines(room)))
    clock.skip(30)
    clear(same_player, room)
    page.reload()
    expect(page.locator("#entries .yours")).to_contain_text("Guest")
    expect(page.locator("#streak")).to_have_text("1 day in a row")
    page.get_by_role("button", name="Share your result").click()
    expect(page.get_by_role("button", name="Copy")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#copied")).to_have_text("Copied.")
    expect(page.locator("#result")).to_have_value(
        re.compile(r"^.*\nBeginner: \d+\.\d s, place 1 of 1, 1 mine hit\n$")
    )


def test_a_past_day_is_played_from_the_calendar(phone, server, clock):
    phone.goto("/daily")
    phone.get_by_role("link", name="Previous month").tap()
    phone.get_by_role("link", name="14 February.").tap()
    expect(phone.locator("#terms")).to_contain_text("for practice")
    phone.locator("#intermediate").get_by_role("button", name="Start").tap()
    expect(phone).to_have_url(GAME)
    (contest,) = (it for it in server.events(phone.url.rpartition("/")[2]) if "starts_ms" in it)
    assert contest["id"] == f"{clock.today.year}-02-14"

    phone.get_by_role("button", name="Give up").tap()
    phone.locator("[data-does=confirm-give-up]").tap()
    phone.get_by_role("link", name="See the day’s table").tap()
    expect(phone.locator("main time")).to_have_attribute("datetime", contest["id"])
    expect(phone.locator("[aria-labelledby=table] [aria-current]")).to_have_text("Intermediate")
