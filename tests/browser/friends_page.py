"""Drives what the pages of all two-seat games share, and troubles their connections."""

import json
import time

from playwright.sync_api import expect

# Lets a test drop the socket, hold commands back, and see how they were answered.
TAP = """
for (const game of ["minefield", "flags"]) localStorage[`sapper.${game}`] = '{"speed": "instant"}';
Object.assign(window, { held: null, answers: [], asked: new Set() });
WebSocket = class extends WebSocket {
  constructor(url) {
    window.socket = super(url);
    this.addEventListener("message", (event) => {
      if (this.isDead) return event.stopImmediatePropagation();
      const { id, type } = JSON.parse(event.data);
      if (asked.has(id)) answers.push(type);
    });
  }
  send(text) {
    const { id } = JSON.parse(text);
    if (id) asked.add(id);
    if (held && id) held.push(text);
    else super.send(text);
  }
};"""


class Visitor:
    def __init__(self, page):
        self.page = page
        self.status, self.notice = page.locator("#status"), page.locator(".match-line p")
        self.score = page.locator("#match-score")
        self.you, self.rival = (page.locator(f"[data-player='{at}']") for at in (0, 1))
        page.add_init_script(TAP)

    @property
    def room(self):
        return self.page.url.rsplit("/", 1)[1]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def pause(self):
        """Long enough that the next press in the same place is not half of a double press."""
        self.page.wait_for_timeout(400)

    def invite(self, title, name, *choices):
        """Makes an invitation from the lobby, and returns its link."""
        self.page.goto("/")
        self.page.get_by_role("link", name=f"{title} with a friend").click()
        self.page.get_by_role("textbox", name="Your name").fill(name)
        self.page.get_by_text("Time limits").click()
        for choice in choices:
            self.page.get_by_role("radio", name=choice, exact=True).check()
        self.press("Get a link")
        expect(self.button("Copy link")).to_be_visible()
        return self.page.locator("#invite-link").input_value()

    def invite_on_terms(self, game, options, **match):
        """For terms that are too short for the dialog to offer."""
        seats = [{"name": "Ann"}, {"friend": True}]
        body = {"game": game, "options": options, "seats": seats, "match": match}
        self.page.goto(
            self.page.request.post("/api/games", data=json.dumps(body)).json()["address"]
        )
        return self.page.url

    def accept(self, link, name=""):
        self.page.goto(link)
        self.page.get_by_role("textbox", name="Your name").fill(name)
        self.press("Accept")
        expect(self.you).to_contain_text("You")

    def second_tab(self):
        tab = Visitor(self.page.context.new_page())
        tab.page.goto(self.page.url)
        return tab

    def wait_for(self, phase):
        expect(self.page.locator("main")).to_have_attribute("data-phase", phase)

    def drop_socket(self):
        self.page.evaluate("void (window.dropped = socket).close()")
        self.page.wait_for_function("() => socket !== dropped && socket.readyState === 1")


def double_tap(target):
    """Taps twice in one place, 100 ms apart by the taps' own stamps however busy the machine is."""
    target.wait_for()
    box = target.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session, start = target.page.context.new_cdp_session(target.page), time.time()
    for at, kind in enumerate(("touchStart", "touchEnd") * 2):
        points = [point] if kind == "touchStart" else []
        touch = {"type": kind, "touchPoints": points, "timestamp": start + at * 0.05}
        session.send("Input.dispatchTouchEvent", touch)
    session.detach()


def move_once_each(ann, bo):
    """Makes a game of Minefield count."""
    moved = set()
    while len(moved) < 2:
        moved.add(mover := to_move(ann, bo))
        end_turn(mover)


def race(*entrants):
    """Has each (visitor, move) decide before any is sent, and returns the answers, sorted."""
    for visitor, move in entrants:
        visitor.wait_for("choosing")
        visitor.page.evaluate("held = []; answers = []")
        move()
        visitor.page.wait_for_function("() => held.length === 1")
    for visitor, _ in entrants:
        visitor.page.evaluate("const [text] = held; held = null; socket.send(text)")
    return sorted(
        visitor.page.wait_for_function("() => answers[0]").json_value() for visitor, _ in entrants
    )


def restart(server, *visitors):
    server.kill()
    try:
        for visitor in visitors:
            expect(visitor.page.locator("#offline")).to_be_visible()
    finally:
        server.start()
    for visitor in visitors:
        expect(visitor.page.locator("#offline")).to_be_hidden()


def to_move(ann, bo):
    """The player who has a choice to make in Minefield, where a turn can pass by itself."""
    for _ in range(300):
        for visitor in (ann, bo):
            if visitor.page.locator("[data-phase=choosing]").count():
                return visitor
        ann.page.wait_for_timeout(50)
    raise AssertionError("Neither player can move.")


def end_turn(visitor):
    visitor.page.evaluate("answers = []")
    visitor.page.keyboard.press("Shift")  # Two quick Es in a row would count as one.
    visitor.page.keyboard.press("e")
    assert visitor.page.wait_for_function("() => answers[0]").json_value() == "update"
