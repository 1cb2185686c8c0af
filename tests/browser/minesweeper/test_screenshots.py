"""Sapper reads screenshots of its own page."""

from sapper import minesweeper
from tests.browser.minesweeper.page import Sweeper

LAYOUT = "......... ......... .....*... ...*..*.. ....*.... *......*. ..*...... .....*..* .*......."
SHOWN = "000000000 000011100 00112F210 001FHHH10 111HHHH21 FHHHHHHHH HHHHHHHHH HHHHHHHHH HHHHHHHHH"


def test_every_theme_is_read_from_the_whole_window(open_page, server):
    page = open_page(viewport={"width": 820, "height": 900}, device_scale_factor=2)
    game = Sweeper(page, server).plant(LAYOUT)
    game.click(0, 0)
    game.looks(0, 0, "0")
    game.flag((2, 5), (3, 3), (5, 0))
    game.shows(SHOWN)
    for theme in ("Modern", "Classic", "Garden"):
        game.choose(theme)
        read = minesweeper.read_position(page.screenshot(animations="disabled"))
        assert " ".join(read.rows) == SHOWN, theme
