"""The library of a player's games, at /games."""

from playwright.sync_api import expect

from tests.minesweeper.web.test_imports import ranked_win


def visit_with_imports(page, count):
    page.goto("/replays")
    files = [
        {"name": f"{n}.rawvf", "mimeType": "text/plain", "buffer": ranked_win(Level=n)}
        for n in range(count)
    ]
    page.locator("#files").set_input_files(files)
    expect(page.locator("#progress")).to_have_text(f"{count} of {count} opened")
    page.get_by_role("button", name="These are mine").click()
    expect(page.locator("#changed")).to_contain_text("joined your history")
    page.goto("/games")


def test_a_new_sort_begins_with_the_lowest_time_or_the_newest_game(page):
    page.goto("/games")
    for label, choice, query in (
        ("Sort by", "Time", "?sort=time_ms&order=asc"),
        ("Order", "Highest", "?sort=time_ms"),
        ("Order", "Lowest", "?sort=time_ms&order=asc"),
        ("Sort by", "Date", ""),
    ):
        with page.expect_navigation():
            page.get_by_label(label).select_option(label=choice)
        assert page.evaluate("location.search") == query


def test_a_game_is_deleted_without_scrolling_sideways(page):
    visit_with_imports(page, 2)
    for width in (375, 780, 844, 1024, 1440):
        page.set_viewport_size({"width": width, "height": 600})
        hidden = page.locator(".sheet").evaluate("(it) => it.scrollWidth - it.clientWidth")
        assert hidden == 0, width
    page.get_by_role("button", name="Delete this game").first.click()
    page.get_by_role("button", name="Delete", exact=True).press("Enter")
    expect(page.locator("#games tbody tr")).to_have_count(1)
    page.reload()
    expect(page.locator("#games tbody tr")).to_have_count(1)
