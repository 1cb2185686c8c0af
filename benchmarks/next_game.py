"""The first click of a new game beside an ordinary click, over a slow link."""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.report import percentile, report
from sapper.core.grid import Grid, Square
from tests.support import chromium
from tests.support.server import Server
from tests.support.slow_link import SlowLink

ROUND_TRIPS_MS, TARGET = (80, 200), 1.3
GRID, MIDDLE = Grid(30, 16), (8, 15)

# Times the next mouse release until its square is open. Gives null for a square that is open.
STOPWATCH = """(index) => {
  const cell = document.querySelectorAll("[role=gridcell]")[index];
  const isOpen = () => /^[0-8]$/.test(cell.dataset.look);
  window.timing = new Promise((done) => {
    addEventListener("pointerup", ({ timeStamp }) => {
      if (isOpen()) return done(null);
      new MutationObserver((_, observer) => {
        if (!isOpen()) return;
        observer.disconnect();
        done(performance.now() - timeStamp);
      }).observe(cell, { attributeFilter: ["data-look"] });
    }, { capture: true, once: true });
  });
  const box = cell.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def timed_click(page: Page, square: Square, before: Callable[[], None] | None = None) -> float:
    """Zero, if the square is open already. Nothing comes between `before` and the press."""
    page.mouse.move(*page.evaluate(STOPWATCH, square[0] * GRID.width + square[1]))
    if before:
        before()
    page.mouse.down()
    page.mouse.up()
    return float(page.evaluate("() => window.timing") or 0)


def ordinary_clicks(page: Page, server: Server, count: int) -> list[float]:
    times: list[float] = []
    while len(times) < count:
        timed_click(page, MIDDLE, lambda: page.keyboard.press("F2"))
        room = page.evaluate("location.pathname").rpartition("/")[2]
        for square in sorted(set(GRID) - server.mines(room))[: 3 * count : 3]:
            if len(times) < count and (ms := timed_click(page, square)):
                times.append(ms)
    return times


def first_clicks(page: Page, count: int, every_seconds: float, presses: int) -> list[float]:
    def new_game() -> None:
        for _ in range(presses):
            page.keyboard.press("F2")

    times, began = [], time.monotonic()
    for game in range(count):
        time.sleep(max(0, began + game * every_seconds - time.monotonic()))
        times.append(timed_click(page, MIDDLE, new_game))
    assert all(times), "F2 did not cover the board"
    return times


def measure(page: Page, server: Server, round_trip_ms: int, games: int) -> None:
    with SlowLink(server.port, round_trip_ms).running() as link:
        page.goto(f"{link.url}/minesweeper?size=expert")
        page.locator("[role=row]:last-of-type [aria-label]").last.wait_for(state="attached")
        ordinary = median(ordinary_clicks(page, server, games))
        report(f"{round_trip_ms} ms, ordinary click", f"median {ordinary:.0f} ms of {games}")
        for work, every_seconds, presses in (
            ("F2 once a second", 1, 1),
            ("F2 twice a second", 0.5, 1),
            ("F2 doubled", 0.5, 2),
        ):
            times = first_clicks(page, games, every_seconds, presses)
            ratio = median(times) / ordinary
            figure = f"median {median(times):.0f} ms, p90 {percentile(times, 90):.0f} ms"
            title = f"{round_trip_ms} ms, first click, {work}"
            report(title, f"{figure}, {ratio:.2f}×", f"{TARGET}×", ratio <= TARGET)
        page.goto("about:blank")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="how many for each figure")
    games = parser.parse_args().games
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "sapper.db"))
        try:
            page = chromium.launch(playwright).new_page(viewport={"width": 1440, "height": 900})
            for round_trip_ms in ROUND_TRIPS_MS:
                measure(page, server, round_trip_ms, games)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
