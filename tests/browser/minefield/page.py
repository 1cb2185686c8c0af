"""Drives the Minefield page as a player would, and lays out prepared games for it."""

import itertools
import re

from playwright.sync_api import expect

from sapper.core import chance
from tests.browser.duel_page import DuelPage

BOARD = ["234562", "345623", "456234", "562345", "623456", "234562"]
FIRST_ROLL = 42  # After the board and two hands of Movement Dice.

# Reads only the page: moves forward if it can, and otherwise ends the turn.
PLAY_ON = """() => {
  const { phase } = document.querySelector(".mf-page").dataset;
  if (phase !== "choosing") return phase === "over";
  const all = (selector) => [...document.querySelectorAll(`#play-area ${selector}`)];
  const cells = all("[role=gridcell]");
  const row = (it) => cells.includes(it) ? Math.floor(cells.indexOf(it) / 6)
    : it.dataset.place === "home" ? 6 : -1;
  for (const origin of all("[data-movable]")) {
    origin.click();
    const target = all("[data-offer]").find((it) => row(it) < row(origin));
    if (target) return target.click();
  }
  document.querySelector("#end-turn").click();
}"""


def secret_for(rolls):
    """A secret whose next rolls are these. "d4" is a 4 on the Detonator, and None is any roll."""
    wanted = [
        (number, 8, int(roll[1:])) if isinstance(roll, str) else (number, 6, roll)
        for number, roll in enumerate(rolls, FIRST_ROLL)
        if roll is not None
    ]
    return next(
        secret.hex()
        for secret in (attempt.to_bytes(32) for attempt in itertools.count())
        if all(chance.roll(secret, number, faces) == face for number, faces, face in wanted)
    )


def prepared(dice, south=(), north=(), turn="south", rolls=(), goal=4):
    """The events of a game on BOARD, with markers on these squares or "off"."""
    move = {"kind": "moved", "origin": "home", "slot": 0, "face": 1, "sent_to": None}
    return [
        {"kind": "started", "goal": goal, "secret": secret_for(rolls)},
        {"kind": "laid", "board": [[int(face) for face in line] for line in BOARD]},
        *({**move, "side": "south", "target": target} for target in south),
        {"kind": "rolled", "side": "north", "faces": dice},
        *({**move, "side": "north", "target": target} for target in north),
        {"kind": "rolled", "side": turn, "faces": dice},
    ]


class MinefieldPage(DuelPage):
    def __init__(self, page, server, speed="instant"):
        super().__init__(page, server, "minefield", speed)
        self.log = page.locator("#log")
        self.end_turn = page.get_by_role("button", name="End Turn")

    def open(self, address="/minefield"):
        self.page.goto(address)
        expect(self.cells).to_have_count(36)
        return self

    def plant(self, dice, **layout):
        """Opens a prepared game, between the players of the current one or against the computer."""
        if "/minefield/" not in self.page.url:
            self.open()
        return self.open(self.server.plant("minefield", prepared(dice, **layout), self.room))

    def at(self, place, side="south"):
        if isinstance(place, str):
            return self.page.locator(f".mf-tray[data-side={side}][data-place={place}]")
        return self.cells.nth(place[0] * 6 + place[1])

    def centre(self, place):
        box = self.at(place).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, origin, target):
        self.at(origin).click()
        self.at(target).click()

    def tap(self, origin, target):
        self.at(origin).tap()
        self.at(target).tap()

    def drag(self, origin, target):
        self.page.mouse.move(*self.centre(origin))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(target), steps=3)
        self.page.mouse.up()

    def swipe(self, origin, target):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, places in (("touchStart", [origin]), ("touchMove", [target]), ("touchEnd", [])):
            points = [dict(zip("xy", self.centre(place), strict=True)) for place in places]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def keys(self, origin, target):
        for place in (origin, target):
            if isinstance(place, str):
                self.page.keyboard.press({"home": "h", "off": "x"}[place])
                continue
            row, col = place
            for key in ["ArrowUp"] * 6 + ["Home"] + ["ArrowDown"] * row + ["ArrowRight"] * col:
                self.page.keyboard.press(key)
            self.page.keyboard.press("Enter" if place == origin else "Space")

    def expect_label(self, square, words):
        expect(self.at(square)).to_have_attribute("aria-label", re.compile(words))

    def labels(self):
        return self.cells.evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
