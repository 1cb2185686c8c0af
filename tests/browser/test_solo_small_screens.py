"""On phones and tablets, Minesweeper and the puzzles show everything without overlap."""

import pytest
from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper, dealt

pytestmark = pytest.mark.player_check

# Every line of text and every control is a box. Those that are cut off or meet another are named.
FAULTS = """() => {
  const main = document.querySelector("main"), boxes = [], faults = [];
  const shown = (it) => it.checkVisibility()
    && !it.closest(".visually-hidden, .pz-tools span, .board-shade");
  const controls = ".scroller, button:not(#show-me), a.button, .segments label";
  for (const it of main.querySelectorAll(controls))
    if (shown(it)) boxes.push([it, it.getBoundingClientRect(), it.id || it.textContent.trim()]);
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, it = text.parentElement, range = new Range();
    if (!text.data.trim() || !shown(it) || it.closest(".scroller")) continue;
    if (parseFloat(getComputedStyle(it).fontSize) < 11) faults.push(`tiny: ${text.data}`);
    range.selectNode(text);
    for (const box of range.getClientRects()) boxes.push([it, box, text.data]);
  }
  const shared = (a, b) => [
    Math.min(a.right, b.right) - Math.max(a.left, b.left),
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  ];
  for (const [n, [it, box, name]] of boxes.entries()) {
    const rooms = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let up = it; up !== main; up = up.parentElement)
      if (getComputedStyle(up).overflow !== "visible") rooms.push(up.getBoundingClientRect());
    for (const [across, down] of rooms.map((room) => shared(box, room)))
      if (across < box.width - 1 || down < box.height - 2) faults.push(`cut off: ${name}`);
    for (const [other, otherBox, otherName] of boxes.slice(n + 1))
      if (!it.contains(other) && Math.min(...shared(box, otherBox)) > 2)
        faults.push(`overlap: ${name} / ${otherName}`);
  }
  if (main.querySelector(".square").offsetWidth < 22) faults.push("tiny squares");
  return faults;
}"""

# Dense Professional: one dig at the top left opens all but the end of the eleventh row.
DENSE = " ".join(["." * 30] * 9 + ["." * 29 + "*", "*" * 19 + "." * 11] + ["*" * 30] * 5)
LONG_REASON = (
    "The numbers at A, B, C and D each have no covered square to spare, so the marked ones are "
    "mines. The 3 at E needs at least 2 mines in the squares that it shares with the 4 at F. With "
    "the marked mines, that fills the 4 at F, so the ringed squares are safe. Mines already known "
    "are marked, and count too. Your flags there are wrong."
)
VERDICT = (
    "Avoidable: your chord trusted a wrong flag, and that square was provably a mine. "
    "The best guess had under 1% risk."
)


@pytest.fixture(params=[(375, 553), (360, 560), (844, 390), (768, 1024)], ids=str)
def small(request, open_page):
    width, height = request.param
    return open_page(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)


def faults(page):
    return page.evaluate(FAULTS)


def frame(page):
    return page.locator(".scroller").bounding_box()


def read_hint(page, selector, board):
    """Turns a hint's pages. Each is whole, in the body's type, and leaves the board alone."""
    hint, pages = page.locator(selector), []
    while True:
        assert (faults(page), frame(page)) == ([], board)
        assert hint.evaluate("it => parseFloat(getComputedStyle(it).fontSize)") >= 16
        pages.append(hint.evaluate("it => it.firstChild.data"))
        more = hint.get_by_role("button", name="More")
        if not more.count():
            return " ".join(pages)
        more.press("Enter")


def test_minesweeper_fits_from_a_hint_to_a_loss(small, server):
    game = Sweeper(small, server).visit("professional-dense")
    expect(game.button("Play no-guess")).to_be_visible()
    assert faults(small) == []
    game.plant(".*" + DENSE[2:].replace("*", ".", 1))
    game.cell(0, 0).tap()
    expect(small.locator("#level")).to_have_text("Dense Professional")
    board = frame(small)
    small.route("**/hint", lambda route: route.fulfill(json={"steps": [{"words": LONG_REASON}]}))
    game.button("Hint").tap()
    game.says("The numbers at A")
    assert read_hint(small, "#advice-words", board) == LONG_REASON

    switch = [small.locator(part).bounding_box() for part in ("#tool", ".help-buttons")]
    small.route("**/verdict", lambda route: route.fulfill(json={"words": VERDICT, "more": True}))
    game.cell(0, 1).tap()
    game.says(VERDICT)
    assert (faults(small), frame(small)) == ([], board)
    # Give up is not where a thumb was heading, since those controls have not moved.
    assert [small.locator(part).bounding_box() for part in ("#tool", ".help-buttons")] == switch

    game.button("Give up").tap()
    game.says(f"You lost. {VERDICT}")
    assert (faults(small), frame(small)) == ([], board)


def test_a_win_fits_with_its_reasons_not_to_rank(small, server):
    game = Sweeper(small, server).visit()
    reasons = [{"kind": "unranked", "reason": it} for it in ("restart", "undo", "pause", "hint")]
    small.goto(server.plant("minesweeper", dealt(DENSE) + reasons, game.room))
    game.cell(0, 0).tap()
    for col in range(29, 18, -1):
        game.cell(10, col).tap()
    game.says("You won")
    game.says("3BV is under")
    assert faults(small) == []


def test_the_way_back_fits(small, server):
    game = Sweeper(small, server).plant(DENSE)
    game.cell(0, 0).tap()
    game.says("Tap to dig")
    game.button("New game").tap()
    expect(game.button("Back to your game")).to_be_visible()
    assert faults(small) == []


def test_a_puzzle_fits_and_a_long_hint_leaves_its_board_alone(small):
    small.goto("/puzzles?daily=mines")
    status = small.locator("#status")
    expect(status).to_contain_text("left to find")
    assert faults(small) == []
    expect(small.locator(".scroller")).to_have_attribute("data-more", "")

    small.get_by_role("button", name="Game ID").tap()
    small.get_by_label("Load another").fill("5x5:cBg1a2e1a1c")
    small.get_by_role("button", name="Load").tap()
    expect(small.get_by_role("gridcell")).to_have_count(25)
    board = frame(small)
    assert faults(small) == []
    small.locator("#hint").tap()
    expect(status).to_contain_text("Suppose")
    assert read_hint(small, "#status", board).endswith(".")

    while small.locator("#hint").is_visible():
        small.locator("#hint").tap()
        small.wait_for_timeout(400)  # Or the next tap would be half of a double one.
    expect(status).to_contain_text("Solved")
    assert faults(small) == []
