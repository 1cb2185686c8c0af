"""Walks every page in the stretched pseudo-language, to find text that is left out or clipped."""

import calendar
import re

import pytest
from playwright.sync_api import Locator, LocatorAssertions, Page

from sapper.translations import pseudo
from tests.browser.conftest import DESKTOP
from tests.browser.tour import TOURS

SMALL_SCREENS = [{"width": 360, "height": 553}, {"width": 844, "height": 390}]
# The pseudo-language has no plain letters, so any other plain word was left out.
NOT_FOR_TRANSLATION = {
    *("Sapper", "Ann", "Bo", "Cy"),
    *("BV", "ZiNi", "IOE", "RQP", "STNB", "NF", "UTC", "AM", "PM"),
    *("AVF", "EVF", "MVF", "RMV", "RAWVF", "MBF", "CSV", "JSON", "PDF"),
    # Dates come from the locale's data.
    *(*calendar.month_name, *calendar.month_abbr, "Sept", *calendar.day_name, *calendar.day_abbr),
}

TEXTS = """() => {
  const own = "script, style, noscript, code, kbd, bdi, textarea, [translate=no]";
  const texts = new Set(), walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (walker.nextNode())
    if (!walker.currentNode.parentElement.closest(own)) texts.add(walker.currentNode.data.trim());
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"])
    for (const part of document.querySelectorAll(`[${name}]`))
      if (!part.closest("[translate=no]")) texts.add(part.getAttribute(name));
  return [...texts];
}"""

CLIPPED = """async (mark) => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  for (const motion of document.getAnimations())
    if (motion.effect.getComputedTiming().endTime < Infinity) motion.finish();

  function isClipped(part, text) {
    // A line's box is taller than its letters.
    const slack = { x: 1.5, y: parseFloat(getComputedStyle(part).fontSize) * 0.4 };
    const axes = new Set(["x", "y"]);
    let isCut = false;
    for (let box = part; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (style.display === "contents" || style.display === "inline") continue;
      if (style.clipPath.startsWith("inset(50%") || Math.min(edge.width, edge.height) <= 1)
        return false;  // It is only for screen readers.
      for (const axis of axes) {
        const [from, to] = axis === "x" ? ["left", "right"] : ["top", "bottom"];
        const overflow = axis === "x" ? style.overflowX : style.overflowY;
        if (overflow === "auto" || overflow === "scroll") axes.delete(axis);
        else if (overflow !== "visible" || box.matches("button, .button, .segments label"))
          isCut ||= text[from] < edge[from] - slack[axis] || text[to] > edge[to] + slack[axis];
      }
      if (style.position === "fixed") break;
    }
    return isCut || (axes.has("x") && (text.left < -1 || text.right > innerWidth + 1));
  }

  const faults = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, part = node.parentElement, range = new Range();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    const isShown = text.width && part.checkVisibility({ visibilityProperty: true });
    if (isShown && node.data.includes(mark) && isClipped(part, text)) faults.push(node.data.trim());
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}"""


def in_either_language(text, exact):
    """A pattern for English words, or for the same words stretched."""
    if not isinstance(text, str):
        return [in_either_language(it, exact) for it in text] if isinstance(text, list) else text
    brackets, parts = f"[{pseudo.OPEN}{pseudo.CLOSE}]*", re.findall(r"[A-Za-z]+|\S|\s+", text)
    spellings = [f"(?:{re.escape(it)}|{re.escape(pseudo.stretch(it)[1:-1])})" for it in parts]
    pattern = brackets.join(["", *spellings, ""]).replace("\\ ", r"\s+")
    return re.compile(rf"^\s*{pattern}\s*$" if exact else pattern, 0 if exact else re.IGNORECASE)


@pytest.fixture(autouse=True)
def _english_finds_stretched_text(monkeypatch):
    """The tours name buttons and sentences in English."""

    def patch_first_argument(cls, name, is_exact=False):
        method = getattr(cls, name)

        def patched(self, text, exact=is_exact, **options):
            return method(self, in_either_language(text, exact), **options)

        monkeypatch.setattr(cls, name, patched)

    def patch_roles(cls):
        method = cls.get_by_role

        def patched(self, role, name=None, exact=False, **options):
            return method(self, role, name=in_either_language(name, exact), **options)

        monkeypatch.setattr(cls, "get_by_role", patched)

    for cls in (Page, Locator):
        patch_roles(cls)
        patch_first_argument(cls, "get_by_text")
        patch_first_argument(cls, "get_by_label")
    patch_first_argument(LocatorAssertions, "to_contain_text")
    patch_first_argument(LocatorAssertions, "to_have_text", is_exact=True)
    patch_first_argument(LocatorAssertions, "to_have_accessible_name", is_exact=True)


def left_out(page):
    for text in page.evaluate(TEXTS):
        # An address, a file's name and a code are values.
        words = re.findall(
            r"[A-Za-z]{2,}", re.sub(r"\S*(://|\w\.[a-z]|[A-Z]\d|\d[a-z])\S*", "", text)
        )
        if set(words) - NOT_FOR_TRANSLATION:
            yield f"Left out: {' '.join(text.split())[:120]}"


def clipped(page, seen_dialogs):
    """At each size, the page and then each of its dialogs that is new to this tour."""
    closed = page.locator("body:not(:has(dialog[open])) dialog[id]")
    dialogs = set(closed.evaluate_all("all => all.map((it) => it.id)")) - seen_dialogs
    seen_dialogs |= dialogs
    for size in (*SMALL_SCREENS, DESKTOP["viewport"]):
        page.set_viewport_size(size)
        found = page.evaluate(CLIPPED, pseudo.OPEN)
        for name in sorted(dialogs):
            page.evaluate("name => document.getElementById(name).showModal()", name)
            found += page.evaluate(CLIPPED, pseudo.OPEN)
            page.evaluate("name => document.getElementById(name).close()", name)
        yield from (f"Clipped at {size['width']} px: {text[:120]}" for text in found)


@pytest.mark.parametrize("tour", TOURS)
def test_no_text_is_left_out_or_clipped(open_page, server, tour):
    page, faults, dialogs = open_page(locale=pseudo.TAG), {}, set()
    for stop in tour(page, server, open_page):
        assert page.locator("html").get_attribute("lang") == pseudo.TAG
        for fault in (*left_out(page), *clipped(page, dialogs)):
            faults.setdefault(fault, stop)
    assert not faults, "\n".join(f"{stop}. {fault}" for fault, stop in faults.items())


def test_it_finds_plain_words_and_a_narrow_box(open_page):
    page = open_page(locale=pseudo.TAG)
    page.goto("/account")
    page.locator("h1").evaluate("""(heading) => {
        Object.assign(heading.style, { width: "20px", overflow: "hidden" });
        heading.title = "Plain words";
    }""")
    assert "Left out: Plain words" in left_out(page)
    assert f"Clipped at 1440 px: {page.locator('h1').text_content()}" in clipped(page, set())
