import re

from playwright.sync_api import expect


def test_a_lost_game_is_watched_reviewed_and_played_on(page, server):
    page.goto("/minesweeper?size=expert")
    page.wait_for_url("**/minesweeper/*")
    room = page.url.rpartition("/")[2]
    squares = page.get_by_role("gridcell")
    squares.first.click()
    row, col = max(server.mines(room))
    with page.expect_response("**/path"):
        squares.nth(row * 30 + col).click()
    expect(page.get_by_role("link", name="Watch replay")).to_be_hidden()
    page.get_by_role("button", name="Give up").click()
    page.get_by_role("link", name="Watch replay").click()

    counter = page.locator(".stepper-count")
    expect(counter).to_have_text("1 of 4")
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(counter).to_have_text("4 of 4")
    expect(page.locator(".square[data-look='*']")).to_have_count(98)
    expect(page.locator(".trail-pointer")).to_be_visible()

    page.keyboard.press("ArrowLeft")
    expect(page.locator("#note")).to_contain_text(f"row {row + 1}, column {col + 1}")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#status")).to_have_text("First click")
    page.get_by_label("Show the chances").check()
    expect(squares.last).to_have_attribute("data-chance", re.compile(r"\d"))

    page.get_by_role("button", name="Play on from here").click()
    expect(page.locator("#ranking")).to_contain_text("played before")
    expect(squares.first).to_have_attribute("data-look", re.compile(r"\d"))
    assert room not in page.url


def test_games_of_turns_play_to_their_result(phone, client):
    for game in ("flags", "minefield"):
        room = client.create(game)
        client.play(room, "resign")
        phone.goto(f"/{game}/{room}/replay")
        expect(phone.locator("#status")).to_have_text("The start of the game.")
        phone.get_by_role("button", name="Play", exact=True).tap()
        expect(phone.locator("#status")).to_contain_text("resigned")
