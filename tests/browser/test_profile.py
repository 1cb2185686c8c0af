"""The profile's charts, and its short list of games."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from sapper.accounts import guests
from tests.records.test_results import DAY_MS, store, won
from tests.support.server import connected

FIRST_MS = int(datetime(2025, 3, 9, 20, tzinfo=UTC).timestamp() * 1000)
TIMES = (40, 45, 30, 35, 50)


@pytest.fixture
def open_profile(open_page, server):
    """Gives a page in Tokyo, where each win is a day later than in UTC, and the wins' replays."""

    def open_one(times=TIMES, **options):
        page = open_page(timezone_id="Asia/Tokyo", locale="en-GB", **options)
        page.goto("/minesweeper")
        [cookie] = (it for it in page.context.cookies() if it["name"] == "sapper")
        player = guests.hash_of(cookie["value"])
        with connected(server.database) as db:
            rooms = [
                store(db, player, won(seconds, unranked=("opening",)), FIRST_MS + day * DAY_MS)
                for day, seconds in enumerate(times)
            ]
        page.route("**/replay", lambda route: route.fulfill(body="The replay"))
        page.goto("/profile")
        expect(page.locator(".chosen")).to_have_count(2)
        return page, [f"/minesweeper/{room}/replay" for room in rooms]

    return open_one


def centre_of(point):
    point.scroll_into_view_if_needed()
    box = point.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_chart_has_local_dates_and_leads_to_replays_by_mouse_and_keyboard(open_profile):
    page, replays = open_profile()
    chart = page.get_by_role("group", name="Time in seconds")
    expect(chart.locator(".x text")).to_contain_text([f"{day} Mar" for day in range(10, 15)])
    expect(chart.get_by_role("link", name="Personal best")).to_have_count(2)
    x, y = centre_of(chart.locator(".point").nth(1))
    page.mouse.click(x + 15, y)
    page.wait_for_url(replays[1])

    page.goto("/profile")
    page.get_by_label("All bests").check()
    page.wait_for_url("**span=bests**")
    expect(chart.locator(".point")).to_have_count(2)
    chart.locator(".chosen").press("ArrowLeft")
    expect(page.locator(".readout").first).to_contain_text("40.000 s 10 Mar 2025, 05:00")
    page.keyboard.press("Enter")
    page.wait_for_url(replays[0])


def test_a_tap_picks_a_point_and_a_second_opens_it(open_profile):
    page, replays = open_profile(has_touch=True, viewport={"width": 375, "height": 553})
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    place = centre_of(page.locator(".point").nth(2))
    page.touchscreen.tap(*place)
    expect(page.locator(".readout a").first).to_have_attribute("href", replays[2])
    page.touchscreen.tap(*place)
    page.wait_for_url(replays[2])


def test_the_list_of_games_is_short_but_its_released_pages_still_open(open_profile):
    page, replays = open_profile(range(30, 52))
    expect(page.locator("#games tbody tr")).to_have_count(5)
    expect(page.get_by_role("link", name="All your games")).to_have_attribute("href", "/games")
    page.goto("/profile?page=2")
    expect(page.locator("#games a")).to_have_count(2)
    expect(page.locator("#games a").last).to_have_attribute("href", replays[0])
