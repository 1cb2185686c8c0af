"""On a small or sideways phone, all that a turn needs is in view, and nothing overlaps."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.friends_page import Visitor, end_turn, to_move
from tests.browser.minefield.page import MinefieldPage
from tests.browser.minefield.test_coach import COMPILING_MS

NAMES = ("Wolfeschlegelsteinhausen", "Maximiliana Wollstonecra")

FAULTS = """(smallestSquare) => {
  const clipped = (it) =>
    it && (getComputedStyle(it).clipPath !== "none" || clipped(it.parentElement));
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((it) => it.checkVisibility({ visibilityProperty: true }) && it.offsetHeight > 0)
    .filter((it) => !clipped(it));
  const name = (it) => it.id || `${it.className} ${it.textContent.trim()}`;
  const box = (it) => it.getBoundingClientRect();
  const faults = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) faults.push("the page scrolls");
  const parts = shown(`.site-bar, .mf-board, main button, main a, #status, #note, #tip, #chance,
    #detonator, .match-player bdi, .match-clock, #match-score, .match-line p, .mf-heading h1`);
  for (const [at, part] of parts.entries()) {
    const a = box(part);
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
      faults.push(`${name(part)} is out of view`);
    for (const other of parts.slice(at + 1)) {
      const b = box(other);
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(part)} overlaps ${name(other)}`);
    }
  }
  for (const it of shown(".mf-words, .mf-tray, .mf-actions > *, .match-player, .match-line"))
    if (it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1)
      faults.push(`${name(it)} is cut off`);
  for (const it of shown(".match-clock, .mf-tray-title span, #chance strong, #detonator, #note"))
    if (parseFloat(getComputedStyle(it).fontSize) < 12) faults.push(`${name(it)} is small print`);
  for (const it of shown("main button, main a"))
    if (Math.min(box(it).width, box(it).height) < 44) faults.push(`${name(it)} is hard to tap`);
  const width = box(document.querySelector(".mf-board")).width / 6;
  if (width < smallestSquare) faults.push(`a square has ${width} px`);
  return faults;
}"""


@pytest.fixture(params=[(375, 553), (360, 560), (844, 390), (667, 375)], ids=str)
def open_phone(request, open_page):
    width, height = request.param
    return lambda: open_page(**{**PHONE, "viewport": {"width": width, "height": height}})


def check(page):
    """Returns where the board is, for a check that it stays put."""
    smallest_square = 37 if page.viewport_size["width"] == 667 else 44
    assert page.evaluate(FAULTS, smallest_square) == []
    return page.locator(".mf-board").bounding_box()


@pytest.mark.player_check
@pytest.mark.parametrize("company", ["alone", "one screen"])
def test_a_game_with_a_hint_the_bar_and_a_result(open_phone, server, company):
    page = open_phone()
    page.add_init_script("""localStorage['sapper.minefield'] = '{"speed":"instant","bar":true}'""")
    game = MinefieldPage(page, server)
    if company == "one screen":
        game.two_people(NAMES)
    game.plant([1, 3, 3], south=["off"] * 3 + [(0, 1)])
    game.settle()
    board = check(page)
    page.get_by_role("button", name="Hint").tap()
    expect(game.note).to_contain_text("if you end the turn", timeout=COMPILING_MS)
    expect(game.note).to_have_css("font-size", "16px")
    assert check(page) == board
    game.tap((0, 1), "off")
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    assert check(page) == board
    page.get_by_role("link", name="Watch replay").tap()
    for part in (game.cells.last, page.get_by_role("button", name="Last step")):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.player_check
def test_a_timed_game_with_a_friend(open_phone):
    ann, bo = Visitor(open_phone()), Visitor(open_phone())
    seats, terms = [{"name": NAMES[0]}, {"friend": True}], {"clock_seconds": 1200}
    body = {"game": "minefield", "options": {"stirs": 2}, "seats": seats, "match": terms}
    link = ann.page.request.post("/api/games", data=body).json()["address"]
    ann.page.goto(link)
    expect(ann.button("Copy link")).to_be_visible()
    ann.page.keyboard.press("Escape")
    check(ann.page)
    bo.accept(link, NAMES[1])
    end_turn(to_move(ann, bo))
    to_move(ann, bo)
    boards = [check(it.page) for it in (ann, bo)]
    expect(ann.you.get_by_role("timer")).to_be_visible()
    ann.press("Resign", "Yes, resign")
    ann.press("Rematch")
    expect(bo.button("Decline")).to_be_visible()
    assert [check(it.page) for it in (ann, bo)] == boards
