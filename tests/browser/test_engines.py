"""The core of each game and feature in Firefox and in WebKit, which is Safari's engine."""

import os
from contextlib import ExitStack
from functools import partial

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from sapper.core.codec import encode
from sapper.flags.events import Open
from sapper.translations import pseudo
from tests.browser.engine_boards import (
    clear,
    dig,
    expect_label,
    expect_picture,
    plant,
    room_of,
    same_player,
    square,
    start,
)
from tests.browser.minefield.page import prepared
from tests.browser.minesweeper.page import OPENING, WON, dealt
from tests.flags.fields import played
from tests.minesweeper.web.test_imports import ranked_win
from tests.support import engines, screenshots
from tests.support.daily import Clock

pytestmark = pytest.mark.timeout(400)  # On a busy machine a browser takes minutes to start.

SAFE_SQUARES = """[...document.querySelectorAll("[data-highlight=safe]")].map((cell) =>
    [cell.parentElement, cell].map((it) => [...it.parentElement.children].indexOf(it)))"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    start = getattr(engines, request.param)
    with ExitStack() as running:
        try:
            yield running.enter_context(start(tmp_path_factory.mktemp(request.param)))
        except engines.NotInstalledError as missing:
            give_up = pytest.fail if os.environ.get("SAPPER_NEED_ENGINES") else pytest.skip
            give_up(str(missing))


@pytest.fixture(autouse=True)
def no_script_error(engine):
    yield
    assert engine.new_faults() == []


@pytest.fixture(scope="module")
def daily(tmp_path_factory):
    """A server at noon, so that no day ends during a test, and its clock."""
    clock = Clock(folder := tmp_path_factory.mktemp("daily"))
    running = clock.serve(folder / "sapper.db")
    yield running, clock
    running.kill()


@pytest.fixture
def english_afterwards(engine):
    yield
    engine.driver.delete_cookie("sapper_language")


def test_minesweeper_is_won_by_mouse_and_keys_across_a_reload(engine, server):
    shows = partial(expect_picture, engine)
    plant(engine, server, "minesweeper", dealt())
    engine.click(square(0, 0))
    shows(OPENING)
    engine.click(square(2, 3), engines.RIGHT)
    shows("00000 00111 012FH 01HHH 01HHH")
    engine.click(square(1, 3), engines.MIDDLE)
    shows(chorded := "00000 00111 012F1 01HHH 01HHH")
    engine.driver.refresh()
    shows(chorded)

    engine.click(square(3, 3))
    shows("00000 00111 012F1 01H3H 01HHH")
    engine.keys(Keys.LEFT, "f")
    shows("00000 00111 012F1 01F3H 01HHH")
    engine.keys(Keys.DOWN, Keys.SPACE, Keys.RIGHT, Keys.ENTER, Keys.UP, Keys.RIGHT, Keys.SPACE)
    shows(WON)
    engine.says("[role=status]", "You won")


def test_a_minefield_marker_is_moved(engine, server):
    plant(engine, server, "minefield", prepared([3, 1, 1], south=[(1, 1)]))
    engine.find("[data-phase=choosing]")
    engine.click(square(1, 1))
    engine.click(square(0, 1))
    expect_label(engine, (0, 1), "your marker")


def test_a_flags_mine_is_found(engine, server):
    plant(engine, server, "flags", [encode(event) for event in played().events])
    engine.find("[data-phase=choosing]")
    engine.click(square(2, 3))
    engine.find(f"{square(2, 3)}[data-look=A]")
    engine.until("document.querySelector('.fl-score b').textContent === '1'")


def test_a_puzzle_is_loaded_in_a_dialog_and_marked(engine, server):
    start(engine, server, "puzzles")
    engine.click("[data-opens=guide]")
    engine.find("#guide[open]")
    engine.keys(Keys.ESCAPE)
    engine.find("#guide:not([open])")

    engine.click("[data-opens=game-id]")
    engine.find("#game-id[open] textarea").send_keys("6x6:h4g2b0g1h", Keys.ENTER)
    engine.find("#game-id:not([open])")
    expect_label(engine, (1, 2), "wall 4")
    engine.click(square(0, 2))
    expect_label(engine, (0, 2), "lamp")
    engine.click(square(5, 4), engines.RIGHT)
    expect_label(engine, (5, 4), "ruled out")


def test_a_race_is_joined_by_its_code_and_won(engine, server, client):
    terms = {"name": "Ann", "size": "beginner", "rounds": 1}
    race = client.http.post("/api/races", json=terms).raise_for_status().json()
    api = f"/api/races/{race['id']}"
    engine.driver.get(f"{server.url}/join?code={race['code']}")
    name = engine.shown("#join input")
    name.clear()
    name.send_keys("Bo", Keys.ENTER)
    engine.says("#status", "You are in")

    client.http.post(f"{api}/start", json={}).raise_for_status()
    engine.says("#status", "Clear the board")
    racer = same_player(engine, server)
    clear(engine, racer, racer.http.get(api).json()["game"])
    engine.says("#status", "Wait for the others")
    client.http.post(f"{api}/end-round", json={}).raise_for_status()
    engine.says("#status", "You won the race!")
    engine.says("#podium bdi", "Bo")


def test_the_daily_board_is_cleared_and_its_result_is_copied(engine, daily):
    server, clock = daily
    engine.driver.get(f"{server.url}/daily")
    engine.follow("#beginner button")
    clock.skip(30)  # Any faster would not rank.
    clear(engine, same_player(engine, server), room_of(engine))
    engine.says("[role=status]", "You won")
    engine.driver.get(f"{server.url}/daily")
    engine.says("#streak", "1 day in a row")
    engine.shown("#entries .yours")
    engine.click("[data-opens=share]")
    engine.says("#result", "no mine hit")
    engine.click("#copy")
    engine.says("#copied", "Copied.")


def test_a_lesson_shows_a_counterexample_and_goes_on_after_the_right_click(engine, server):
    engine.driver.get(f"{server.url}/learn/numbers")
    engine.click(square(0, 0))
    engine.find(f"{square(0, 0)}[data-look=X]")
    engine.click("#try-again")
    engine.find(f"{square(0, 0)}[data-look=H]")
    engine.click(square(1, 1))
    engine.follow("#onward a")
    engine.says("#task", "Choose Flag")


def test_a_drill_is_solved_as_its_solution_shows(engine, server):
    engine.driver.get(f"{server.url}/learn/drill/1-1")
    engine.find(square(0, 0))
    # By key, since the button ignores a click that closely follows another at the same place.
    engine.shown("#show-me").send_keys(Keys.ENTER)
    engine.find("[data-highlight=safe]")
    for place in engine.until(SAFE_SQUARES):
        if engine.find(square(*place)).get_attribute("data-look") == "H":  # An opening spreads.
            dig(engine, place)
    engine.says("#verdict", "Solved")
    engine.click("#next")
    engine.shown("#show-me")


def test_the_flags_coach_gives_the_chances_and_a_hint(engine, server):
    events = played(Open((1, 1)), Open((9, 3))).events
    plant(engine, server, "flags", [encode(event) for event in events])
    engine.find("[data-phase=choosing]")
    engine.click("#chances")
    engine.find(f"{square(4, 0)}[data-chance='100']")
    engine.click("#hint")
    engine.says("#advice", "Take the mine at row 5, column 1.")
    engine.shown("#hinted")


def test_an_imported_replay_is_found_in_the_library_and_watched(engine, server, tmp_path):
    (file := tmp_path / "won.rawvf").write_bytes(ranked_win(Player=engine.driver.name))
    engine.driver.get(f"{server.url}/replays")
    engine.find("#files").send_keys(str(file))
    engine.says("#progress", "1 of 1 opened")
    room = engine.find("#opened a").get_attribute("pathname").split("/")[2]
    engine.click("#names button")
    engine.says("#changed", "1 game joined your history.")

    engine.driver.get(f"{server.url}/games")
    engine.says(f"[data-room='{room}'] .outcome", "imported")
    engine.follow(f"[data-room='{room}'] .game a")
    engine.find(square(7, 7))
    engine.shown("[aria-label='Last step']").send_keys(Keys.ENTER)
    engine.find(f"{square(0, 7)}[data-look='2']")


def test_a_typed_position_and_a_screenshot_are_analysed(engine, server, tmp_path):
    engine.driver.get(f"{server.url}/minesweeper/analyse")
    engine.find("[data-chance]")
    engine.click("#paste")
    text = engine.shown("#as-text textarea")
    text.clear()
    text.send_keys("3x2x1", Keys.ENTER, "1hh", Keys.ENTER, "hhh")
    engine.click("#read")
    engine.find(f"{square(1, 0)}[data-chance='33']")

    rows = screenshots.played(1, width=9, height=9, mines=10, clicks=3)
    # No corner can hold an 8, so the reader has to doubt it.
    picture = screenshots.drawn(["8" + rows[0][1:], *rows[1:]], side=30, margin=40)
    picture.save(file := tmp_path / "board.png")
    engine.find("#file").send_keys(str(file))
    engine.says("[role=status]", "1 square to check")
    engine.shown("#picture")
    engine.click("#doubts [value='0']")
    expect_picture(engine, " ".join(rows))
    engine.says("[role=status]", "safe square")


@pytest.mark.usefixtures("english_afterwards")
def test_a_language_is_picked_in_the_menu_and_kept(engine, server):
    engine.driver.get(f"{server.url}/flags/rules")
    engine.click("#menu-switch")
    engine.follow("#languages [lang=de]")
    engine.find("html[lang=de]")
    engine.driver.get(server.url)
    engine.click("#menu-switch")
    engine.shown("#languages [lang=de][aria-pressed=true]")
    engine.follow("#languages [lang=en]")
    engine.find("html[lang=en]")


@pytest.mark.usefixtures("english_afterwards")
def test_a_script_writes_in_the_chosen_language(engine, server):
    engine.driver.get(server.url)
    engine.driver.add_cookie({"name": "sapper_language", "value": pseudo.TAG})
    start(engine, server, "minesweeper")
    expect_label(engine, (0, 0), pseudo.OPEN)


def test_a_script_error_would_be_noticed(engine, server):
    engine.driver.get(server.url)
    # The page's own script then looks for a dialog that is not there.
    button = engine.find("#menu-switch")
    engine.driver.execute_script("arguments[0].dataset.opens = 'nothing'", button)
    engine.click("#menu-switch")
    WebDriverWait(engine, engines.PATIENCE_S, 0.05).until(lambda it: it.new_faults())
