import re

from playwright.sync_api import expect

from tests.browser.minesweeper.page import OPENING, Sweeper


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
    # The link appears where the button was, so a quick click would be dropped as a double click.
    page.get_by_role("link", name="Watch replay").press("Enter")

    counter = page.locator(".stepper-count")
    expect(counter).to_have_text("1 of 4")
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(counter).to_have_text("4 of 4")
    expect(page.locator(".square[data-look='*']")).to_have_count(98)
    expect(page.locator(".replay-pointer")).to_be_visible()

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


def test_a_game_restarted_after_a_mine_is_lost_and_the_restart_keeps_its_ring(page, server):
    game = Sweeper(page, server).begin()
    lost = game.room
    game.click(2, 3)
    game.looks(2, 3, "X")
    game.keys("Shift+R")
    game.moves_on_from(lost)
    game.shows("SHHHH" + " HHHHH" * 4)
    game.click(3, 2)
    game.button("Undo").click()
    game.shows("SHHHH" + " HHHHH" * 4)
    game.button("Hint").click()
    expect(page.locator("#advice-words")).to_have_text("The ringed square is a safe start.")

    page.goto(f"/minesweeper/{lost}/replay")
    expect(page.locator("#outcome")).to_contain_text("Lost")
    expect(page.locator("[data-measure=bbbv] .value")).to_have_text("1/6")
    expect(page.locator("#findings")).to_be_visible()
    game.keys("End")
    game.shows("00000 00111 012XH 01*HH 01HH*")
    page.goto(f"/minesweeper/{lost}")
    expect(page.locator("#advice-words")).to_contain_text("You lost. Avoidable")


def test_a_slow_review_says_why_and_an_even_guess_has_no_better_one(page, server):
    game = Sweeper(page, server).plant("..* ...")
    game.click(0, 0)
    game.looks(0, 1, "1")
    game.click(0, 2)
    game.looks(0, 2, "X")
    old = game.room
    game.keys("F2")
    game.moves_on_from(old)
    held = []
    page.route("**/review", lambda route: held.append(route))
    page.goto(f"/minesweeper/{old}/replay")
    expect(page.get_by_text("for the solver to be compiled")).to_be_visible()
    held[0].continue_()
    expect(page.get_by_text("for the solver to be compiled")).to_be_hidden()
    page.get_by_role("button", name="Forced guess").click()
    expect(page.locator("#note")).to_contain_text("50%, and no square was noticeably safer")


def test_the_board_is_back_after_a_pause_in_a_replay(page, server, client):
    game = Sweeper(page, server).begin()
    client.http.cookies.set("sapper", page.context.cookies()[0]["value"])
    for command in ("pause", "resume", "abandon"):
        client.play(game.room, command)
    page.goto(f"{page.url}/replay")
    expect(page.locator(".stepper-count")).to_have_text("1 of 5")
    game.keys("ArrowRight ArrowRight")
    expect(page.locator(".board-shade")).to_be_visible()
    game.keys("ArrowRight")
    expect(page.locator(".board-shade")).to_be_hidden()
    game.shows(OPENING)


def test_games_of_turns_play_to_their_result(phone, client):
    for game in ("flags", "minefield"):
        room = client.create(game)
        client.play(room, "resign")
        phone.goto(f"/{game}/{room}/replay")
        expect(phone.locator("#status")).to_have_text("The start of the game.")
        phone.get_by_role("button", name="Play", exact=True).tap()
        expect(phone.locator("#status")).to_contain_text("resigned")
