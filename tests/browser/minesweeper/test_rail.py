"""The result beside the board: what it means, its measures, and this sitting."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper, dealt

# Ten mines on 8×8, a ranked level. Opening the top left corner leaves six in the bottom row.
RANKED = "........ " * 6 + "******** **......"
SMALL_PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}


def begin(game):
    """Each game has a layout of its own, since one that was played before does not rank."""
    game.played = getattr(game, "played", -1) + 1
    last = ["."] * 8
    last[0] = last[1 + game.played] = "*"
    game.plant("........ " * 6 + "******** " + "".join(last)).click(0, 0)
    game.looks(5, 0, "2")
    return [col for col, it in enumerate(last) if it == "."]


def win(game, after_ms=600):
    safe = begin(game)
    game.page.wait_for_timeout(after_ms)  # Under 600 would be too fast to rank.
    for col in safe:
        game.click(7, col)
    game.says("You won")
