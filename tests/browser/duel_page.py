"""What the pages of the two-seat games have in common. Each adds its own `open`."""

import json

from playwright.sync_api import expect


class DuelPage:
    def __init__(self, page, server, game, speed):
        self.page, self.server = page, server
        self.status, self.note = page.locator("#status"), page.locator("#note")
        self.cells = page.get_by_role("gridcell")
        stored = json.dumps(json.dumps({"speed": speed}))
        page.add_init_script(f"localStorage['sapper.{game}'] ??= {stored}")

    @property
    def room(self):
        return self.page.url.rsplit("/", 1)[1]

    def new_game(self, *choices, names=()):
        before = self.page.url
        self.page.get_by_role("button", name="New game").click()
        for choice in choices:
            self.page.locator("#new-game").get_by_label(choice).check()
        for side, name in zip(("south", "north"), names, strict=False):
            self.page.locator(f"input[name={side}]").fill(name)
        self.page.get_by_role("button", name="Start").click()
        expect(self.page).not_to_have_url(before)
        self.settle()
        return self

    def two_people(self, names=("Ada", "Bo")):
        return self.open().new_game("Two at this screen", names=names)

    def settle(self):
        """Waits until the player has a choice to make, or the game is over."""
        self.page.wait_for_function(
            "() => document.querySelector('[data-phase=choosing], [data-phase=over]') !== null"
        )
