"""Flags on small screens, measured: everything is in view, apart, and large enough to read."""

import pytest
from playwright.sync_api import expect

from tests.browser.flags.page import FlagsPage
from tests.browser.friends_page import Visitor
from tests.flags.fields import MINES

SCREENS = [(375, 553), (360, 560), (844, 390)]
NAMES = ("Wolfgang Amadeus Mozart!", "Maximiliana Wollstonecra")
LEAST_SQUARE = 19

# Returns a sentence for each fault.
FAULTS = """least => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((it) =>
    it.getClientRects().length && !ancestors(it).some((up) => style(up).clipPath !== "none"));
  const style = (it, part) => getComputedStyle(it, part);
  const ancestors = (it) => (it ? [it, ...ancestors(it.parentElement)] : []);
  const box = (it) => it.getBoundingClientRect();
  const label = (it) => it.id || it.className || it.textContent;
  const within = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;

  const parts = all(`.squares[role=grid], .fl-name, .fl-bomb-icon, .fl-score, .fl-words p,
    main .button, .match-player bdi, .match-clock, #match-score, .match-line p`);
  for (const [at, part] of parts.entries()) {
    const clips = ancestors(part.parentElement).filter((it) => style(it).overflowY !== "visible");
    const bounds = [new DOMRect(0, 0, ...window.screenSize), ...clips.map(box)];
    if (!bounds.every((it) => within(box(part), it)))
      faults.push(`${label(part)} is cut off`);
    if (style(part).textOverflow !== "ellipsis" && part.scrollWidth > part.clientWidth + 1)
      faults.push(`${label(part)} spills`);
    if (part.matches(".button") && Math.min(box(part).width, box(part).height) < 44)
      faults.push(`${label(part)} is too small to tap`);
    for (const other of parts.slice(at + 1))
      if (overlap(box(part), box(other))) faults.push(`${label(part)} overlaps ${label(other)}`);
  }

  const side = box(document.querySelector("[role=gridcell]")).width;
  if (side < least) faults.push(`squares are ${side} px`);
  // A digit takes the middle half of a square's width, and 70% of its height.
  for (const mark of all(".fl-last")) {
    const frame = parseFloat(style(mark).borderTopWidth);
    const token = style(mark, "::after");
    const inside = parseFloat(token.width) / (token.translate === "none" ? 1 : 2);
    const reach = frame + parseFloat(token.right) + inside;
    if (frame > side * 0.15 || reach > side * 0.25) faults.push("a frame hides its number");
  }

  const order = (selector) =>
    all(selector).sort((a, b) => box(a).left - box(b).left).map((it) => it.dataset.seat).join();
  if (order(".match-player") && order(".match-player") !== order(".fl-side"))
    faults.push("the scores and the clocks are in different orders");
  return faults;
}"""


def check(*pages):
    for page in pages:
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(
                """async (size) => {
                    window.screenSize = size;
                    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
                }""",
                [width, height],
            )
            assert page.evaluate(FAULTS, LEAST_SQUARE) == [], (width, height)


@pytest.fixture
def small_phone(open_page):
    return lambda: open_page(viewport={"width": 375, "height": 553}, has_touch=True, is_mobile=True)


def test_alone_and_at_one_screen(small_phone, server):
    page = small_phone()
    flags = FlagsPage(page, server).open()
    flags.settle()
    check(page)
    flags.new_game("Two at this screen", names=NAMES).plant(*MINES[:25], (3, 3))
    flags.bomb.tap()
    flags.at((9, 9)).tap()
    expect(page.get_by_role("button", name="Drop it")).to_be_visible()
    check(page)
    Visitor(page).press("Resign", "Yes, resign")
    expect(flags.status).to_have_text(f"{NAMES[1]} resigned. {NAMES[0]} won.")
    check(page)


def test_with_a_friend_and_clocks(small_phone, server):
    ann, bo = Visitor(small_phone()), Visitor(small_phone())
    link = ann.invite("Flags", NAMES[0], "20 min")
    ann.press("Close")
    check(ann.page)
    bo.accept(link, NAMES[1])
    ann.wait_for("choosing")
    check(ann.page)
    for player in (ann, bo):
        FlagsPage(player.page, server).miss()
    ann.wait_for("choosing")
    check(bo.page)
    bo.press("Resign", "Yes, resign")
    expect(ann.status).to_have_text(f"{NAMES[1]} resigned. You won.")
    check(ann.page)
    ann.press("Rematch")
    expect(bo.button("Decline")).to_be_visible()
    check(bo.page)
    bo.press("Decline")
    expect(ann.notice).to_contain_text("declined")
    check(ann.page)
