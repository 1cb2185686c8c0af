"""A game is one folder and one line in the catalogue. The manual's "Add a game" follows this."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import sapper
from tests.browser.friends_page import Visitor
from tests.support.server import Server

NIM = Path(__file__).parents[2] / "examples" / "nim"
LAST_LINE = '    "sapper.puzzles.listing:LISTING",\n'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Runs a copy of the package, to which Nim has been added."""
    folder = tmp_path_factory.mktemp("fifth")
    package = shutil.copytree(Path(sapper.__file__).parent, folder / "sapper")
    shutil.copytree(NIM, package / "nim")
    catalog = package / "catalog.py"
    nim_line = LAST_LINE.replace("puzzles", "nim")
    catalog.write_text(catalog.read_text().replace(LAST_LINE, LAST_LINE + nim_line))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder))
        running = Server(folder / "sapper.db")
    yield running
    running.kill()


def take(player, count):
    player.wait_for("choosing")
    player.press(f"Take {count}")


def test_nim_is_in_the_lobby_and_is_played_with_a_friend_and_replayed(open_page):
    ann, bo = Visitor(open_page()), Visitor(open_page())
    bo.accept(ann.invite("Nim", "Ann"), "Bo")
    take(ann, 3)
    take(bo, 2)
    take(ann, 3)
    expect(ann.page.locator("#note")).to_have_text("Take from 1 to 2 stones.")
    take(ann, 2)
    expect(bo.status).to_contain_text("Ann won")

    bo.page.get_by_role("link", name="Watch replay").click()
    expect(bo.page.locator("#stones")).to_have_text("Stones left: 7")
    bo.press("Last step")
    expect(bo.page.locator("#stones")).to_have_text("Stones left: 0")
    expect(bo.status).to_have_text("Ann won.")
    bo.page.goto("/profile")
    expect(bo.page.get_by_role("row").filter(has_text="Lost")).to_contain_text(["Nim"])


def test_nim_starts_against_the_computer_from_its_card(page):
    player = Visitor(page)
    page.goto("/")
    page.get_by_role("link", name="Play Nim").click()
    take(player, 1)
    expect(page.locator("#stones")).to_have_text("Stones left: 4")
