"""The drill page and the three-minute run."""

from playwright.sync_api import expect

from sapper.minesweeper.school.drills import make_drill
from tests.support.drills import right_clicks, run_exercise, wrong_click


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def make_clicks(page, clicks):
    for click in clicks:
        row, col = click["square"]
        expect(page.locator(f"[value={click['kind']}]")).to_be_checked()
        page.get_by_role("gridcell").nth(row * 7 + col).click()


def test_a_streak_grows_until_a_wrong_click(page):
    seeds = iter(range(9))

    def deal(route):
        seed = next(seeds)
        position = {"rows": make_drill("1-1", seed).exercise.rows}
        position |= {"mines_left": None, "clicks_left": None}
        question = {"position": position, "task": f"Drill {seed}", "tool": "dig"}
        route.fulfill(json={"seed": seed, "question": question})

    page.route("**/api/learn/drill", deal)
    page.goto("/learn/drill/1-1")
    expect(page.locator("#task")).to_have_text("Drill 0")
    make_clicks(page, right_clicks(make_drill("1-1", 0).exercise))
    expect(page.locator("#streak")).to_have_text("1")
    page.keyboard.press("Enter")
    expect(page.locator("#task")).to_have_text("Drill 1")
    exercise = make_drill("1-1", 1).exercise
    make_clicks(page, [wrong_click(exercise)])
    expect(page.locator("#streak")).to_have_text("0")
    press(page, "Try again")
    press(page, "Show me")
    expect(page.locator("[data-highlight=safe]")).to_have_count(len(exercise.targets))
    make_clicks(page, right_clicks(exercise))
    expect(page.locator("#verdict")).to_contain_text("Solved")
    expect(page.locator("#streak")).to_have_text("0")


def test_a_touch_screen_rings_the_focused_square_only_once_a_key_is_used(phone):
    phone.goto("/learn/run")
    phone.get_by_role("button", name="Start", exact=True).tap()
    focused = phone.locator(".square:focus")
    expect(focused).to_have_css("outline-style", "none")
    phone.keyboard.press("ArrowRight")
    expect(focused).to_have_css("outline-style", "solid")


def test_a_run_outlasts_a_reload_and_ends_with_its_missed_patterns(page, server):
    page.goto("/learn/run")
    press(page, "Start")
    expect(page.get_by_role("grid")).to_be_visible()
    make_clicks(page, right_clicks(run_exercise(server)))
    expect(page.locator("#score")).to_have_text("1")
    page.reload()
    expect(page.get_by_role("grid")).to_be_visible()
    expect(page.locator("#score")).to_have_text("1")
    make_clicks(page, [wrong_click(run_exercise(server))])
    expect(page.locator("#verdict")).to_contain_text("You lose 10 seconds.")
    press(page, "Next drill")
    expect(page.locator("#verdict")).to_be_empty()
    press(page, "End run")
    expect(page.get_by_role("heading", name="You scored 1")).to_be_focused()
    expect(page.locator("#best")).to_have_text("That is your best score yet.")
    assert page.locator("#missed a").get_attribute("href") in ("/learn/full", "/learn/starved")
