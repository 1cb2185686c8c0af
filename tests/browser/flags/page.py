"""Drives the Flags page as a player would, and lays out prepared games for it."""

from playwright.sync_api import expect

from sapper.core.codec import encode
from sapper.core.grid import find
from sapper.flags.events import Open
from sapper.flags.position import SIDE
from tests.browser.duel_page import DuelPage
from tests.flags.fields import played


class FlagsPage(DuelPage):
    def __init__(self, page, server, speed="instant"):
        super().__init__(page, server, "flags", speed)
        self.bomb = page.locator("#bomb")
        self.scores = page.locator(".fl-score b")

    @property
    def phase(self):
        """One of choosing, waiting and over."""
        return self.page.locator(".fl-page").get_attribute("data-phase")

    def open(self, address="/flags"):
        self.page.goto(address)
        expect(self.cells).to_have_count(SIDE * SIDE)
        return self

    def plant(self, *opened):
        """Opens a game on FIELD with these squares played, between the current players."""
        if "/flags/" not in self.page.url:
            self.open()
        events = [encode(event) for event in played(*map(Open, opened)).events]
        return self.open(self.server.plant("flags", events, self.room))

    def at(self, square):
        return self.cells.nth(square[0] * SIDE + square[1])

    def click(self, square):
        """Opens a covered square, and waits until it shows."""
        self.at(square).click()
        expect(self.at(square)).not_to_have_attribute("data-look", "H")

    def miss(self):
        """Waits for this player's turn, and ends it by opening a number."""
        started = next(event for event in self.server.events(self.room) if "mines" in event)
        mines = {tuple(square) for square in started["mines"]}
        self.settle()
        covered = set(find(self.rows(), "H")) - mines
        self.click(min((row, col) for row, col in covered if (row - 1, col) in mines))

    def rows(self):
        marks = self.cells.evaluate_all("cells => cells.map(cell => cell.dataset.look).join('')")
        return [marks[start : start + SIDE] for start in range(0, len(marks), SIDE)]

    def covered_by(self, selector):
        """The top left and bottom right squares under a mark on the board."""
        mark, first = self.page.locator(selector).bounding_box(), self.at((0, 0)).bounding_box()
        top, left, height, width = (
            round(pixels / first["width"])
            for pixels in (
                mark["y"] - first["y"],
                mark["x"] - first["x"],
                mark["height"],
                mark["width"],
            )
        )
        return (top, left), (top + height - 1, left + width - 1)
