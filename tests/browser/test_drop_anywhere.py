"""A file or a text leads to its own page, wherever it is dropped or pasted."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.race_page import RacePage
from tests.puzzles.test_lights_formats import FILES, JANKO, LINK
from tests.server.test_recognise import LAYOUT
from tests.support.replays import WIN, rawvf

ANALYSIS = "/minesweeper/analyse"
POSITION = "3x2x1\n1HH\nHHH"
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const options = { clipboardData, bubbles: true, cancelable: true };
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
}"""


@pytest.fixture
def drop(page, tmp_path):
    def drop_files(*contents):
        files = [tmp_path / f"file{number}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content)
        session = page.context.new_cdp_session(page)
        data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 9, "y": 300, "data": data})

    return drop_files


def expect_board(page, address, squares):
    expect(page).to_have_url(re.compile(address))
    expect(page.get_by_role("gridcell")).to_have_count(squares)


@pytest.mark.parametrize("start", ["/", ANALYSIS, "/replays"])
def test_a_pasted_address_opens_its_puzzle_and_is_not_fetched(page, server, start):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(start)
    page.evaluate(PASTE, LINK)
    expect_board(page, r"/puzzles/\w", 49)
    assert [url for url in asked if not url.startswith((server.url, "data:", "blob:"))] == []


def test_a_position_is_analysed_from_any_page(page, drop):
    page.goto("/")
    page.evaluate(PASTE, POSITION)
    expect_board(page, ANALYSIS, 6)
    page.goto("/replays")
    drop(b"4x2x1\n1HHH\nHHHH")
    expect_board(page, ANALYSIS, 8)


def test_a_picture_is_carried_to_the_analysis_page(page, drop):
    page.goto("/")
    drop(page.screenshot(clip={"x": 0, "y": 0, "width": 8, "height": 8}))
    expect(page).to_have_url(re.compile(ANALYSIS))
    expect(page.get_by_text("file0 cannot be read.")).to_contain_text("board")


def test_a_replay_is_watched_and_a_layout_played(page, drop):
    page.goto(ANALYSIS)
    drop(rawvf(*WIN))
    expect_board(page, "/replay", 12)
    page.goto("/")
    drop(LAYOUT)
    expect_board(page, r"/minesweeper/[\w-]+$", 12)


def test_several_files_go_to_the_replays_page(page, drop):
    page.goto("/")
    drop(rawvf(*WIN), rawvf(*WIN, Player="Ada"))
    expect(page.locator("#progress")).to_have_text("2 of 2 opened")


def test_what_cannot_be_opened_gets_a_sentence(page, drop):
    page.goto("/")
    drop(b"A shopping list")
    expect(page.locator(".page-prompt")).to_contain_text("That is no position")
    page.evaluate(PASTE, LINK[:-4])
    expect(page.locator(".page-prompt")).to_contain_text("A 7×7 puzzle has 49 squares")


def test_a_game_in_progress_is_left_only_after_a_question(page, drop):
    game = page.request.post("/api/games", data={"game": "flags"}).json()
    page.goto(game["address"])
    drop((FILES / "lightup-24x14.txt").read_bytes())
    page.get_by_role("button", name="Stay").click()
    expect(page.locator(".page-prompt")).to_have_count(0)
    assert page.url.endswith(game["address"])
    drop((FILES / "lightup-24x14.txt").read_bytes())
    page.locator(".page-prompt").get_by_role("button", name="Leave").click()
    expect_board(page, r"/puzzles/\w", 24 * 14)


def test_a_stray_paste_leaves_neither_a_race_nor_an_exercise(page, server):
    for address in RacePage(page, server).make("Ann", rounds=2), f"{server.url}/learn/run":
        page.goto(address)
        page.evaluate(PASTE, POSITION)
        expect(page.locator(".page-prompt")).to_contain_text("to analyse the position?")
        assert page.url == address


def test_the_game_id_box_takes_a_grid_and_passes_a_position_on(page):
    page.goto("/")
    page.evaluate(PASTE, "6x6:h4g2b0g1h")
    expect_board(page, r"/puzzles/\w", 36)
    for text, address, squares in [(JANKO, "/puzzles/", 49), (POSITION, ANALYSIS, 6)]:
        page.get_by_role("button", name="Game ID").click()
        page.get_by_label("Load another").fill(text)
        page.get_by_role("button", name="Load", exact=True).click()
        expect_board(page, address, squares)
