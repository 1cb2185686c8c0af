from playwright.sync_api import expect


def square(page, row, col):
    return page.get_by_role("row").nth(row).get_by_role("gridcell").nth(col)


def link(page, name):
    return page.get_by_role("link", name=name)


def test_a_newcomer_finishes_the_first_lesson_by_touch(phone):
    phone.goto("/learn")
    link(phone, "Start the first lesson").tap()
    square(phone, 0, 0).tap()
    expect(phone.get_by_role("status")).to_contain_text("could be a mine")
    expect(square(phone, 0, 0)).to_have_attribute("data-look", "X")
    phone.get_by_role("button", name="Try again").tap()
    expect(square(phone, 0, 0)).to_have_attribute("data-look", "H")
    square(phone, 1, 1).tap()
    link(phone, "Continue").tap()
    expect(phone.locator("#task")).to_contain_text("Choose Flag")
    phone.get_by_label("Flag", exact=True).tap()
    square(phone, 2, 2).tap()
    link(phone, "Continue").tap()
    expect(phone.locator("#task")).to_contain_text("already touches")
    phone.reload()
    expect(phone.locator("#task")).to_contain_text("already touches")
    phone.get_by_role("button", name="Show me").tap()
    phone.locator("[data-highlight=safe]").tap()
    link(phone, "Continue").tap()
    expect(phone.locator("#task")).to_contain_text("You win")
    for row in range(3):
        square(phone, row, 4).tap()
    expect(link(phone, "Next lesson")).to_have_attribute("href", "/learn/full")
    link(phone, "Back to Learn").tap()
    expect(link(phone, "Done: What the numbers mean")).to_be_visible()
    expect(link(phone, "Start the next lesson")).to_have_attribute("href", "/learn/full")


def test_the_keyboard_flags_chords_and_goes_on(page):
    page.goto("/learn/chording?step=2")
    square(page, 1, 1).focus()
    for key in ("ArrowRight", "f", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    expect(link(page, "Continue")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#step")).to_contain_text("3 of 3")
    page.go_back()
    expect(page.locator("#step")).to_contain_text("2 of 3")


def test_a_double_click_on_a_wrong_square_leaves_its_counterexample_on_show(page):
    page.goto("/learn/1-1")
    square(page, 1, 1).dblclick(delay=80)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    expect(square(page, 1, 1)).to_have_attribute("data-look", "X")


def test_an_unknown_lesson_or_step_is_refused(page):
    assert page.goto("/learn/nothing").status == 404
    for lesson, step in (("nothing", 1), ("full", 0), ("full", 9)):
        body = {"lesson": lesson, "step": step, "clicks": []}
        answer = page.request.post("/api/minesweeper/lesson/show", data=body)
        assert "must be" in answer.json()["error"]
