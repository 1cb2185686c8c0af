"""Plays the Minesweeper page as a person would, on layouts that a test draws."""

from playwright.sync_api import expect

# Mines are *. Opening the top left corner gives OPENING.
LAYOUT = "..... ..... ...*. ..*.. ....*"
OPENING = "00000 00111 012HH 01HHH 01HHH"
WON = "00000 00111 012F1 01F32 0112F"
LAST_SAFE = [(2, 4), (3, 3), (3, 4), (4, 2), (4, 3)]

PICTURE = """() => [...document.querySelectorAll("[role=row]")]
    .map((row) => [...row.children].map((cell) => cell.dataset.look).join("")).join(" ")"""
# The server then refuses a new game on the socket, and the page asks over HTTP.
SPOIL_NEXT_GAME = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    send.call(this, text.replace('"options"', '"unknown"'));
  };
}"""


def dealt(layout=LAYOUT):
    """The events of a game whose mines lie so, before its first click."""
    rows = layout.split()
    mines = [(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == "*"]
    size = {"width": len(rows[0]), "height": len(rows), "mines": len(mines)}
    return [
        {"kind": "started", **size, "first_click": "safe", "undo": True, "secret": "00"},
        {"kind": "dealt", "mines": mines, "first": (0, 0)},
    ]


class Sweeper:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.status = page.get_by_role("status")
        self.sunk = page.locator("[data-pressed]")

    def visit(self, size="beginner"):
        self.page.goto(f"/minesweeper?size={size}")
        expect(self.page.get_by_role("grid")).to_be_visible()
        return self

    def plant(self, layout=LAYOUT):
        self.page.goto(self.server.plant("minesweeper", dealt(layout), self.visit().room))
        expect(self.page.get_by_role("grid")).to_be_visible()
        return self

    def begin(self):
        self.plant().click(0, 0)
        self.shows(OPENING)
        return self

    @property
    def room(self):
        return self.page.evaluate("location.pathname").rpartition("/")[2]

    def cell(self, row, col):
        return self.page.locator(f"[role=row]:nth-child({row + 1}) > :nth-child({col + 1})")

    def centre(self, row, col):
        box = self.cell(row, col).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point(self, row, col):
        self.page.mouse.move(*self.centre(row, col))

    def click(self, row, col, **how):
        self.page.mouse.click(*self.centre(row, col), **how)

    def flag(self, *squares):
        for square in squares:
            self.click(*square, button="right")

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def choose(self, setting, on=True):
        self.button("Settings").click()
        self.page.get_by_role("dialog").get_by_label(setting).set_checked(on)
        self.button("Close").click()

    def reload(self):
        self.page.reload()
        expect(self.page.get_by_role("grid")).to_be_visible()

    def picture(self):
        return self.page.evaluate(PICTURE)

    def shows(self, picture):
        self.until(f"({PICTURE})() === {picture!r}")

    def looks(self, row, col, look):
        expect(self.cell(row, col)).to_have_attribute("data-look", look)

    def says(self, words):
        expect(self.status).to_contain_text(words)

    def until(self, condition):
        self.page.wait_for_function(f"() => {condition}", timeout=15_000)

    def moves_on_from(self, room):
        self.until(f"!location.pathname.endsWith({room!r})")

    def clicks(self):
        """Every stored click. A last one is added and awaited, so that none is still on its way."""
        self.point(0, 0)
        self.keys("c")
        expect(self.sunk).to_have_count(0)
        events = self.server.events(self.room)
        *clicks, last = [(it["button"], *it["square"]) for it in events if it["kind"] == "clicked"]
        assert last == ("chord", 0, 0)
        return clicks


class Fingers:
    """Real touches, sent through the browser's own input pipeline."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def _send(self, kind, points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def land(self, *points):
        self._send("touchStart", points)

    def move(self, *points):
        self._send("touchMove", points)

    def lift(self):
        self._send("touchEnd", [])

    def tap(self, point):
        self.land(point)
        self.lift()
