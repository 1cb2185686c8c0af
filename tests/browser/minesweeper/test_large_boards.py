"""A large board is drawn on canvases, and must still look and read like a small one."""

from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper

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
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Dark colours").click()
    sweeper.until(f"({COLOUR})() !== {light!r}")


def test_only_a_squares_latest_label_waits_its_turn(page):
    page.goto("/")
    labelled = page.evaluate("""async () => {
      const { createBoard } = await import("/static/board/board.js");
      const board = createBoard(document.body.appendChild(document.createElement("div")));
      board.reshape({ width: 50, height: 50 });
      for (const label of ["first", "second", "last"])
        for (const square of board.squares()) board.paint(square, "H", label);
      const corner = board.cell([49, 49]);
      await new Promise((done) => new MutationObserver(done).observe(corner, { attributes: true }));
      return corner.ariaLabel;
    }""")
    assert labelled == "Row 50, column 50, last"
