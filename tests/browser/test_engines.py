"""The core of each game in Firefox and in WebKit, which is Safari's engine."""

import os
from contextlib import ExitStack

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from sapper.core.codec import encode
from tests.browser.minefield.page import prepared
from tests.browser.minesweeper.page import OPENING, PICTURE, WON, dealt
from tests.flags.fields import played
from tests.support import engines

pytestmark = pytest.mark.timeout(400)  # On a busy machine a browser takes minutes to start.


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


def square(row, col):
    return f"[role=row]:nth-of-type({row + 1}) > [role=gridcell]:nth-of-type({col + 1})"


def expect_label(engine, place, words):
    engine.find(f"{square(*place)}[aria-label*='{words}']")


def start(engine, server, game):
    """Opens a new game, and returns its room."""
    engine.driver.get(f"{server.url}/{game}")
    room = engine.until("location.pathname.split('/')[2]")
    engine.find(square(0, 0))
    return room


def plant(engine, server, game, events):
    engine.driver.get(server.plant(game, events, start(engine, server, game)))


def test_minesweeper_is_won_by_mouse_and_keys_across_a_reload(engine, server):
    def shows(picture):
        engine.until(f"({PICTURE})() === {picture!r}")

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
    engine.until("document.querySelector('[role=status]').textContent.includes('You won')")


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


def test_a_script_error_would_be_noticed(engine, server):
    engine.driver.get(server.url)
    # The page's own script then looks for a dialog that is not there.
    button = engine.find("#menu-switch")
    engine.driver.execute_script("arguments[0].dataset.opens = 'nothing'", button)
    engine.click("#menu-switch")
    WebDriverWait(engine, engines.PATIENCE_S, 0.05).until(lambda it: it.new_faults())
