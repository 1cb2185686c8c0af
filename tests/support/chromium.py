"""Finds a Chromium for Playwright to drive, and installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
INSTALLED = [
    "chromium-headless-shell",  # It runs the tests in two thirds of the time.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]


def locate(playwright: Playwright) -> str | None:
    places = [os.environ.get("SAPPER_BROWSER", ""), *INSTALLED, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, places)), None)


def launch(playwright: Playwright) -> Browser:
    program = locate(playwright)
    assert program, "no browser was found: run `python3 run.py test`, or set SAPPER_BROWSER"
    return playwright.chromium.launch(executable_path=program, args=QUIET)


def install() -> None:
    if Path("/etc/debian_version").exists() and os.getuid() == 0 and _apt_get_chromium():
        return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def _apt_get_chromium() -> bool:
    # Ubuntu's package of that name is only a stub for a snap.
    if "ID=debian" not in Path("/etc/os-release").read_text():
        return False
    packages = ["chromium-headless-shell", "fonts-dejavu-core", "fonts-liberation"]
    steps = (["update", "-qq"], ["install", "-qq", "-y", "--no-install-recommends", *packages])
    quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return all(subprocess.call(["apt-get", *step], env=quietly) == 0 for step in steps)


if __name__ == "__main__":
    with sync_playwright() as found_by:
        missing = locate(found_by) is None
    if missing:
        install()
