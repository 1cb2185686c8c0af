"""From mouse release to the painted square, and the server's memory afterwards."""

import tempfile
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.report import percentile, report
from sapper.core.grid import Grid, Square
from tests.support import chromium
from tests.support.server import Server

CLICKS, FLOODS, FRAME_MS = 600, 9, 1000 / 60

# `patched` is when the square changed. `painted` is when the frame that shows it was made,
# so it includes the wait for the screen's next refresh; `work` leaves that wait out.
STOPWATCH = """(index) => {
  const cell = document.querySelectorAll("[role=gridcell]")[index];
  if (!cell.ariaLabel.includes("covered")) return null;
  window.timing = new Promise((done) => {
    let released;
    addEventListener("pointerup", (event) => { released = event.timeStamp; }, true);
    new MutationObserver((_, observer) => {
      observer.disconnect();
      const patched = performance.now() - released;
      requestAnimationFrame(() => {
        const frameBegan = performance.now();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
          const now = performance.now();
          done({ patched, work: patched + now - frameBegan, painted: now - released });
        };
        port2.postMessage(null);
      });
    }).observe(cell, { attributeFilter: ["aria-label"] });
  });
  const box = cell.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def timed_click(page: Page, grid: Grid, square: Square) -> list[dict[str, float]]:
    """Nothing, if the square is open already."""
    if not (point := page.evaluate(STOPWATCH, square[0] * grid.width + square[1])):
        return []
    page.mouse.move(*point)
    page.mouse.down()
    page.wait_for_timeout(40)  # About as short as a fast player's press.
    page.mouse.up()
    return [page.evaluate("() => window.timing")]


def open_board(page: Page, server: Server, size: str) -> str:
    page.goto(f"{server.url}/minesweeper?size={size}")
    page.locator("[role=row]:last-of-type [aria-label]").last.wait_for(state="attached")
    page.wait_for_load_state("networkidle")
    return page.url.rpartition("/")[2]


def expert_clicks(page: Page, server: Server) -> None:
    grid, timings = Grid(30, 16), list[dict[str, float]]()
    while len(timings) < CLICKS:
        room = open_board(page, server, "expert")
        timings += timed_click(page, grid, (8, 15))
        for square in sorted(set(grid) - server.mines(room)):
            timings += timed_click(page, grid, square)
    for stage in ("patched", "work", "painted"):
        times = [timing[stage] for timing in timings]
        p99 = percentile(times, 99)
        figure = f"median {median(times):.1f} ms, p99 {p99:.1f} ms of {len(times)}"
        met = p99 <= FRAME_MS if stage == "painted" else None
        report(f"Expert click, {stage}", figure, "16.7 ms", met)


def largest_flood(page: Page, server: Server) -> None:
    times = []
    for _ in range(FLOODS):
        open_board(page, server, "100x100/1")
        page.get_by_role("gridcell").first.scroll_into_view_if_needed()
        times.append(timed_click(page, Grid(100, 100), (0, 0))[0]["painted"])
    figure = f"median {median(times):.0f} ms, worst {max(times):.0f} ms of {FLOODS}"
    report("Flood of 100×100, painted", figure, "100 ms", median(times) <= 100)


def main() -> None:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "sapper.db"))
        try:
            page = chromium.launch(playwright).new_page(viewport={"width": 1440, "height": 900})
            expert_clicks(page, server)
            largest_flood(page, server)
            megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
            report("Server process", f"{megabytes:.0f} MB", "150 MB", megabytes < 150)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
