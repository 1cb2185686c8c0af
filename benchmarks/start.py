"""From the command to a playable page, beside a bare FastAPI app that serves one line."""

import compileall
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

import sapper
from benchmarks.report import report
from tests.support import chromium
from tests.support.server import SAPPER

RUNS = 11
BARE = """
import socket, uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
app = FastAPI()
app.get("/minesweeper")(lambda: HTMLResponse("<p role=gridcell>bare"))
listener = socket.create_server(("127.0.0.1", 0))
print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
"""


def seconds_to_board(browser: Browser, command: list[str]) -> float:
    with browser.new_context() as visitor:
        page, began = visitor.new_page(), time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdout is not None
            address = server.stdout.readline().decode().split()[-1]
            page.goto(f"{address}minesweeper", wait_until="commit")
            page.wait_for_function("() => document.querySelector('[role=gridcell]')")
            taken = time.perf_counter() - began
            server.kill()
    return taken


def main() -> None:
    # As installing does, and did for FastAPI.
    compileall.compile_dir(Path(sapper.__file__).parent, quiet=1)
    ours, bare = [], []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = chromium.launch(playwright)
        for run in range(RUNS):
            fresh = ["--port", "0", "--database", f"sqlite:///{folder}/{run}.db"]
            ours.append(seconds_to_board(browser, [*SAPPER, "serve", "--no-open", *fresh]))
            bare.append(seconds_to_board(browser, [sys.executable, "-c", BARE]))
    ratio = median(ours) / median(bare)
    figure = f"{median(ours):.2f} s, bare FastAPI {median(bare):.2f} s, ratio {ratio:.2f}"
    report("Command to playable board", figure, "2×", ratio <= 2)


if __name__ == "__main__":
    main()
