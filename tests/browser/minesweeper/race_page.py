"""Takes part in a race as a person would."""

from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper


class RacePage(Sweeper):
    def __init__(self, page, server):
        super().__init__(page, server)
        self.status = page.locator("#status")
        self.board = page.get_by_role("grid")

    def make(self, name, rounds):
        self.page.goto("/race")
        self.page.get_by_label("Your name").fill(name)
        self.page.get_by_label("Beginner").check()
        self.page.get_by_role("radio", name=str(rounds), exact=True).check()
        self.press("Make the race")
        self.says("Share the link")
        return self.page.url

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Join the race")

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def race(self):
        return self.page.request.get(f"/api/races/{self.room}").json()

    def covered(self, mines):
        """The covered squares that hold a mine, or else those that hold none."""
        layout = self.server.mines(self.race()["game"])
        return [
            (row, col)
            for row, looks in enumerate(self.picture().split())
            for col, look in enumerate(looks)
            if look == "H" and ((row, col) in layout) == mines
        ]

    def clear(self):
        self.says("Clear the board")
        for row, col in self.covered(mines=False):
            if self.picture().split()[row][col] == "H":
                self.click(row, col)

    def give_up(self):
        self.press("Give up", "Yes, give up")

    def shows_table(self, caption, column, cells):
        table = self.page.get_by_role("table", name=caption, exact=True)
        expect(table.locator(f"tbody tr > :nth-child({column})")).to_have_text(cells)
