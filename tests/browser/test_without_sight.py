"""Each game to its end by keys, heard as a screen reader hears it, and seen without colour."""

import io
import re

import pytest
from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import expect

from tests.browser.flags.page import FlagsPage
from tests.browser.minefield.page import MinefieldPage
from tests.browser.minesweeper.page import Sweeper
from tests.flags.fields import MINES

# Keeps whatever is added to a live region. The nearest region above a node decides.
EARS = """window.heard = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    const region = target.closest?.("[aria-live], [role=status], [role=alert]");
    if (region && region.ariaLive !== "off" && region.checkVisibility())
      heard.push(...[...addedNodes].map((node) => node.textContent));
  }
}).observe(document, { subtree: true, childList: true });"""


class Listener:
    def __init__(self, page):
        self.page = page
        page.add_init_script(EARS)

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def hears(self, pattern):
        heard = "pattern => new RegExp(pattern).test(heard.join(' '))"
        self.page.wait_for_function(heard, arg=pattern, timeout=60_000)

    def presses(self, name):
        """Reaches a button with Tab alone."""
        button = self.page.get_by_role("button", name=name, exact=True)
        expect(button).to_be_visible()
        for _ in range(40):
            if button.evaluate("it => it === document.activeElement"):
                return self.keys("Enter")
            self.keys("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def is_on_the_board(self):
        square = self.page.locator("[role=gridcell]:focus-visible")
        expect(square).to_have_accessible_name(re.compile(r"Row \d+, column \d+, \w+"))


@pytest.fixture
def player(page):
    return Listener(page)


def load_lights(page):
    page.goto("/puzzles")
    expect(page.locator("#status")).to_contain_text("left to light")
    page.get_by_role("button", name="Game ID").press("Enter")
    page.get_by_label("Load another").fill("6x6:h4g2b0g1h")
    page.keyboard.press("Enter")
    squares = page.get_by_role("gridcell")
    expect(squares.nth(8)).to_have_accessible_name("Row 2, column 3, wall 4")
    return squares


@pytest.mark.player_check
def test_minesweeper_is_heard(player, page, server):
    Sweeper(page, server).plant()
    for keys, words in [
        ("ArrowDown Space", "17 squares opened"),
        ("End ArrowDown ArrowDown Space", "Row 3, column 5, number 1"),
        ("c", "No squares opened"),
        ("PageDown Space", "You hit a mine"),
    ]:
        player.keys(keys)
        player.hears(words)
    player.presses("Undo")
    player.is_on_the_board()
    player.keys("f")
    player.hears("Row 5, column 5, flag")
    player.keys("ArrowUp Space ArrowLeft Space ArrowDown Space ArrowLeft Space")
    player.hears("You won in")
    player.presses("Play again")
    player.is_on_the_board()


def test_minefield_is_heard(player, page, server):
    game = MinefieldPage(page, server)
    game.plant([2, 3, 4], north=["off", "off", "off", (5, 0)], rolls=[None, 1])
    game.keys("home", (5, 5))
    player.hears("You entered on a 2. From Home to Row 6, column 6")
    game.settle()
    player.presses("End Turn")
    player.hears("Computer rolled .* From Row 6, column 1 to the exit.* Computer won, by 4")
    player.is_on_the_board()
    player.presses("Play again")
    game.settle()
    player.is_on_the_board()
    player.presses("Resign")
    player.presses("Yes, resign")
    player.hears("You resigned")
    player.is_on_the_board()


def test_flags_is_heard(player, page, server):
    game = FlagsPage(page, server).plant(*MINES[:25])
    game.at((9, 9)).press("Space")
    player.hears(r"You (missed|hit a zero).*row 10, column 10")
    player.hears(r"Computer (found a mine at|dropped the bomb).* You 25, Computer \d+")
    game.two_people().plant(*MINES[:25])
    row, col = MINES[25]
    player.keys("ArrowDown " * (row + 1) + "ArrowRight " * col + "Space")
    player.hears("Ada won, 26 to 0")
    player.presses("Play again")
    game.settle()
    player.is_on_the_board()


def test_a_puzzle_is_heard(player, page):
    squares = load_lights(page)
    squares.first.focus()
    player.keys("Space ArrowRight ArrowRight Space")
    player.hears("2 lamps light each other")
    player.keys("h")
    player.hears("has no lamp at row 1, column 1")
    for at in (0, 7, 9, 14, 17, 22, 24, 33):
        squares.nth(at).press("Space")
    player.hears("Solved")
    player.presses("Next puzzle")
    player.is_on_the_board()


def outline(square):
    """Where its brightness changes, which is all that is left of a shape without its colours."""
    grey = Image.open(io.BytesIO(square.screenshot(animations="disabled"))).convert("L")
    grey = grey.resize((48, 48))
    spread = ImageChops.difference(
        grey.filter(ImageFilter.MaxFilter(3)), grey.filter(ImageFilter.MinFilter(3))
    )
    return spread.crop((3, 3, 45, 45)).point(lambda step: 255 * (step > 24))


def differ(first, second):
    """Whether a good part of either outline is nowhere near the other."""
    apart = (
        ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(3))).histogram()[255]
        for one, other in ((first, second), (second, first))
    )
    return sum(apart) > 40


@pytest.mark.player_check
def test_what_differs_in_colour_differs_in_shape_too(page, server):
    def in_each_theme(first, second):
        for theme in ("modern", "classic", "garden"):
            page.locator("main").evaluate("(it, theme) => it.dataset.theme = theme", theme)
            page.wait_for_load_state("networkidle")
            assert differ(outline(first), outline(second)), theme

    sweeper = Sweeper(page, server).begin()
    sweeper.flag((4, 2), (3, 2))
    sweeper.click(2, 3)
    sweeper.button("Give up").click()
    sweeper.looks(4, 2, "W")
    in_each_theme(sweeper.cell(3, 2), sweeper.cell(4, 2))

    flags = FlagsPage(page, server).two_people().plant((0, 0), (1, 1), (2, 5), (9, 9))
    in_each_theme(flags.at((0, 0)), flags.at((2, 5)))

    field = MinefieldPage(page, server).plant([4, 6, 6], south=[(3, 0)], north=[(2, 0)])
    field.at((3, 0)).click()
    assert differ(outline(field.at((3, 1))), outline(field.at((2, 0))))

    squares = load_lights(page)
    for at in (0, 2, 33):
        squares.nth(at).click()
    page.mouse.move(0, 0)
    expect(squares.nth(33)).to_have_accessible_name(re.compile("lamp, lit"))
    for at in (0, 2):
        expect(squares.nth(at)).to_have_accessible_name(re.compile("clashing"))
    alone = outline(squares.nth(33))
    assert differ(outline(squares.nth(2)), alone)
    squares.nth(33).evaluate("it => it.style.filter = 'hue-rotate(180deg)'")
    assert not differ(outline(squares.nth(33)), alone), "a change of colour alone must not pass"
