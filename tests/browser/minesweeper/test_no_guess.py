from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper


def test_a_dense_level_suggests_no_guess_and_the_choice_lasts(page, server):
    game = Sweeper(page, server).visit("beginner")
    expect(game.button("Play no-guess")).to_be_hidden()
    game.visit("professional-dense").button("Play no-guess").click()
    game.says("never make you guess")
    game.visit("intermediate-dense").says("never make you guess")
    game.click(3, 3)
    expect(game.cell(3, 3)).to_have_attribute("data-look", "0", timeout=120_000)
    expect(game.status).not_to_contain_text("Does not count")
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_search_shows_progress_and_its_failure_offers_an_ordinary_game(page, server):
    game = Sweeper(page, server).visit("3x2/1")
    game.choose("No-guess boards")
    game.click(0, 0)
    expect(page.get_by_role("progressbar")).to_be_visible()
    game.says("The clock has not started")
    expect(game.status).to_contain_text("No 3×2/1 board", timeout=120_000)
    expect(page.locator("#seconds")).to_have_text("0")
    game.button("Allow guesses").click()
    game.says("The first is always safe")


def test_the_toolbar_has_room_for_the_longest_level_name(page, server):
    Sweeper(page, server).visit("intermediate-dense")
    squeezed = """() =>
        [...document.querySelectorAll(".minesweeper, .levels, #tool, .help-buttons")]
        .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className)"""
    for width in (1541, 1301, 1280, 1180, 1171, 1100, 1041, 921):
        page.set_viewport_size({"width": width, "height": 820})
        assert page.evaluate(squeezed) == [], width


def test_a_refusal_fits_under_the_board_on_a_phone(phone, server):
    game = Sweeper(phone, server).visit("9x9/75")
    game.button("Play no-guess").click()
    game.says("never make you guess")
    game.click(4, 4)
    expect(game.status).to_contain_text("no room", timeout=120_000)
    assert game.status.evaluate("(words) => words.scrollHeight <= words.clientHeight")


def test_a_grade_is_shown_and_outlasts_a_restart_a_reload_and_a_new_game(page, server):
    game = Sweeper(page, server).visit("beginner")
    game.button("Settings").click()
    grade = page.get_by_role("dialog").get_by_role("combobox", name="Grade")
    expect(grade).to_be_disabled()
    page.get_by_role("dialog").get_by_label("No-guess boards").check()
    grade.select_option("Hard")
    game.button("Close").click()
    game.says("Hard no-guess board.")
    game.click(4, 4)
    expect(game.cell(4, 4)).to_have_attribute("data-look", "0", timeout=120_000)
    for button in ("Restart this layout", "New game"):
        room = game.room
        game.button(button).click()
        game.moves_on_from(room)
        game.reload()
        game.says("Hard no-guess board.")
    game.choose("No-guess boards", on=False)
    game.says("The first is always safe")
    expect(game.status).not_to_contain_text("Hard")
