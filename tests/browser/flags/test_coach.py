import pytest
from playwright.sync_api import expect

from tests.browser.flags.page import FlagsPage
from tests.browser.flags.test_layout import check
from tests.browser.friends_page import Visitor

MINES_PROVED = ((1, 1), (9, 3))


@pytest.fixture
def flags(open_page, server):
    phone = open_page(viewport={"width": 375, "height": 553}, has_touch=True, is_mobile=True)
    return FlagsPage(phone, server)


def test_a_hint_and_the_chances_fit_and_follow_the_game(flags):
    page = flags.page
    flags.plant(*MINES_PROVED).settle()
    page.get_by_role("button", name="Chances").tap()
    expect(flags.at((4, 0))).to_have_attribute("data-chance", "100", timeout=120_000)
    check(page)
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator("#advice")).to_contain_text("Take the mine at row 5, column 1.")
    assert flags.covered_by("#hinted") == ((4, 0), (4, 0))
    expect(page.locator("#advice")).to_have_css("font-size", "16px")
    check(page)
    flags.click((4, 0))
    expect(page.locator("#hinted")).to_be_hidden()
    expect(flags.at((4, 1))).to_have_attribute("aria-description", "certainly a mine")
    expect(flags.at((4, 0))).not_to_have_attribute("data-chance", "100")
    Visitor(page).press("Resign", "Yes, resign")
    review = page.get_by_role("link", name="Review")
    expect(review).to_have_attribute("href", f"/flags/{flags.room}/review")
    expect(page.locator("[data-chance]")).to_have_count(0)
    check(page)


def test_a_late_hint_is_dropped_and_two_people_get_none(flags):
    page, held = flags.page, []
    flags.plant(*MINES_PROVED).settle()
    page.route("**/advice/hint", lambda route: held.append((route, route.fetch(timeout=120_000))))
    page.keyboard.press("h")
    expect(page.locator("#advice")).to_have_text("The coach is thinking…")
    while not held:
        page.wait_for_timeout(20)
    flags.click((4, 5))
    with page.expect_request_finished():
        held[0][0].fulfill(response=held[0][1])
    flags.click((4, 6))
    expect(page.locator("#advice")).to_be_hidden()
    expect(page.locator("#hinted")).to_be_hidden()
    flags.new_game("Two at this screen")
    expect(page.locator("#hint")).to_be_hidden()
    expect(page.locator("#chances")).to_be_hidden()
