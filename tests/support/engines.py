"""Firefox and WebKit as they are installed, driven by Selenium, which downloads nothing."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import JavascriptException
from selenium.webdriver import ActionChains
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

LEFT, MIDDLE, RIGHT = range(3)
PATIENCE_S = 60
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.backup.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.update.enabled": False,
    "fission.autostart": False,  # Fewer processes to start.
    "layout.frame_rate": 20,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # Whatever else would call home finds no address.
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
_FIREFOX_FAULT = re.compile("JavaScript error: http|Content-Security-Policy: ")
# WebKit's log has no script errors, so each of its pages notes the faults that follow its loading.
_LISTEN = """
window.noteFault ??= (event) => {
    const words = event.message ?? event.reason ?? event.violatedDirective;
    sessionStorage.faults = `${sessionStorage.faults ?? ""}${words}\\n`;
};
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(type, noteFault);
"""
# A board is fitted to its window a frame after it is drawn, which moves what lies beside it.
_AT_REST = """(async (element) => {
    if (!element?.getClientRects().length) return null;
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const place = () => JSON.stringify(element.getBoundingClientRect());
    const before = place();
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return place() === before && element;
})"""


class NotInstalledError(Exception):
    pass


class Engine:
    """One browser's window."""

    def __init__(self, driver: WebDriver, log: Path) -> None:
        self.driver, self._log, self._lines_read = driver, log, 0
        driver.set_window_size(1440, 900)

    def new_faults(self) -> list[str]:
        """The script errors and breaches of policy since the last call."""
        *lines, _unfinished = self._log.read_text(errors="replace").split("\n")
        fresh, self._lines_read = lines[self._lines_read :], len(lines)
        return [line for line in fresh if _FIREFOX_FAULT.search(line)]

    def until(self, condition: str) -> object:
        """Waits for a JavaScript expression to be true on a loaded page, and returns its value."""
        script = f"return document.readyState === 'complete' && ({condition})"
        wait = WebDriverWait(self.driver, PATIENCE_S, poll_frequency=0.05)
        return wait.until(lambda it: it.execute_script(script), condition)

    def find(self, selector: str) -> WebElement:
        found = self.until(f"document.querySelector({selector!r})")
        assert isinstance(found, WebElement)
        return found

    def says(self, selector: str, words: str) -> None:
        self.until(f"document.querySelector({selector!r})?.textContent.includes({words!r})")

    def shown(self, selector: str) -> WebElement:
        """Waits until an element is drawn and at rest, and scrolls it into view."""
        found = self.until(f"{_AT_REST}(document.querySelector({selector!r}))")
        assert isinstance(found, WebElement)
        return found

    def click(self, selector: str, button: int = LEFT) -> None:
        hands = self._hands().move_to_element(self.shown(selector))
        hands.w3c_actions.pointer_action.pointer_down(button).pointer_up(button)
        hands.perform()

    def follow(self, selector: str) -> None:
        """Clicks, and waits until another page has loaded, so that its scripts are listening."""
        self.driver.execute_script("window.isOldPage = true")
        self.click(selector)
        loaded = "return !window.isOldPage && document.readyState === 'complete'"
        # A script fails if its page is unloaded while it runs.
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.05, [JavascriptException])
        wait.until(lambda it: it.execute_script(loaded), f"{selector} led to no page")

    def keys(self, *keys: str) -> None:
        self._hands().send_keys(*keys).perform()

    def _hands(self) -> ActionChains:
        return ActionChains(self.driver, duration=0)


class _WebKit(Engine):
    def __init__(self, driver: WebDriver, log: Path, display: str) -> None:
        super().__init__(driver, log)
        self._display = display

    def until(self, condition: str) -> object:
        self.driver.execute_script(_LISTEN)
        return super().until(condition)

    def new_faults(self) -> list[str]:
        noted = self.driver.execute_script(
            "const { faults } = sessionStorage; delete sessionStorage.faults; return faults ?? ''"
        )
        return str(noted).splitlines()

    def click(self, selector: str, button: int = LEFT) -> None:
        if button == LEFT:
            super().click(selector)
            return
        # By the X server's own pointer: the driver's right click leaves the button down.
        x, y = self.driver.execute_script(
            """window.released = false;
            addEventListener("mouseup", () => (released = true), { once: true });
            const { x, y, width, height } = arguments[0].getBoundingClientRect();
            const toolbar = outerHeight - innerHeight;
            return [screenX + x + width / 2, screenY + toolbar + y + height / 2];""",
            self.shown(selector),
        )
        command = ["xdotool", "mousemove", str(round(x)), str(round(y)), "click", str(button + 1)]
        subprocess.run(command, env=os.environ | {"DISPLAY": self._display}, check=True)
        self.until("released")


def _program(*places: str) -> str:
    if found := next(filter(None, map(shutil.which, places)), None):
        return found
    raise NotInstalledError(f"{places[0]} is not installed.")


@contextmanager
def firefox(folder: Path) -> Iterator[Engine]:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("devtools.console.stdout.content", True)  # Errors go to the log.
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    log = folder / "log"
    env = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # Or it keeps its settings server.
    service = webdriver.FirefoxService(_program("geckodriver"), log_output=str(log), env=env)
    with webdriver.Firefox(options, service) as driver:
        yield Engine(driver, log)


@contextmanager
def webkit(folder: Path) -> Iterator[Engine]:
    options = webdriver.WebKitGTKOptions()
    builds = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = _program("MiniBrowser", str(next(builds, "")))
    options.add_argument("--automation")
    program, log = _program("WebKitWebDriver"), folder / "log"
    _program("xdotool")
    with _screen() as display:
        # With no graphics card, compositing only slows it down.
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        env |= {"GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(program, log_output=str(log), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield _WebKit(driver, log, display)


@contextmanager
def _screen() -> Iterator[str]:
    """An X display of its own, since WebKit has no headless mode."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0"]
    with subprocess.Popen([*command, "1600x1000x24"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            assert xvfb.stdout is not None
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
