"""A large board is drawn on canvases, and must still look and read like a small one."""

from playwright.sync_api import expect

from tests.browser.minesweeper_page import Sweeper

COLOUR = """() => {
  const canvas = document.querySelector("[role=row] canvas");
  const middle = canvas.height / 2;
  return canvas.width && [...canvas.getContext("2d").getImageData(middle, middle, 1, 1).data].join()
}"""


def test_a_flood_is_drawn_in_the_theme_and_every_square_is_labelled(page, server):
    sweeper = Sweeper(page, server).visit("50x50/0")
    covered = page.wait_for_function(COLOUR).json_value()
    sweeper.click(0, 0)
    expect(page.locator("[aria-label$=empty]")).to_have_count(2500)
    light = page.evaluate(COLOUR)
    assert light != covered
    page.get_by_role("button", name="Dark colours").click()
    sweeper.until(f"({COLOUR})() !== {light!r}")
