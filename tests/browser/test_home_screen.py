"""Sapper on a phone: installed, downloaded over a poor line, and played over one."""

import pytest
from playwright.sync_api import expect

from sapper.catalog import GAMES
from sapper.translations import TAGS
from tests.browser.conftest import PHONE
from tests.browser.minesweeper.page import WON, Sweeper

NOTCH = {"top": 47, "bottom": 34}
MAX_PAGE_BYTES = 150_000


def test_it_can_be_installed_and_its_bar_follows_the_colours(page):
    page.goto("/")
    answer = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert answer["errors"] == []
    assert answer["manifest"]["display"] == "kStandalone"
    icons = page.evaluate("""async () => {
        const { href } = document.querySelector("[rel=manifest]");
        const { icons } = await (await fetch(href)).json();
        const apple = { src: document.querySelector("[rel=apple-touch-icon]").href };
        return Promise.all([...icons, apple].map(async ({ src, sizes, purpose }) => {
            const image = Object.assign(new Image(), { src: new URL(src, href) });
            await image.decode();
            return [`${image.width}x${image.height}`, sizes, purpose];
        }));
    }""")
    assert icons == [
        ["192x192", "192x192", None],
        ["512x512", "512x512", None],
        ["512x512", "512x512", "maskable"],
        ["180x180", None, None],
    ]
    colour = page.locator("meta[name=theme-color]")
    light = colour.get_attribute("content")
    page.emulate_media(color_scheme="dark")
    expect(colour).not_to_have_attribute("content", light)


@pytest.mark.parametrize("language", TAGS)
@pytest.mark.parametrize("game", GAMES)
def test_a_game_page_is_light_and_clear_of_the_notch(open_page, game, language, record_property):
    phone = open_page(**PHONE, locale=language)
    devtools, sizes = phone.context.new_cdp_session(phone), []
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCH})
    devtools.send("Network.enable")
    devtools.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
    phone.goto(f"/{game}")
    expect(phone.get_by_role("gridcell").first).to_be_visible()
    phone.wait_for_load_state("networkidle")
    record_property("bytes", sum(sizes))
    assert 10_000 < sum(sizes) < MAX_PAGE_BYTES  # With the headers.

    home, main = (phone.locator(part).bounding_box() for part in (".brand", "main"))
    assert home["y"] >= NOTCH["top"]
    assert main["y"] + main["height"] <= phone.viewport_size["height"] - NOTCH["bottom"]
    assert phone.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_presses_and_flags_show_before_the_server_hears_and_no_click_is_lost(page, server):
    held, holding = [], False

    def relay(socket):
        far_end = socket.connect_to_server()
        socket.on_message(lambda it: held.append((far_end, it)) if holding else far_end.send(it))

    page.route_web_socket("**/socket", relay)
    game = Sweeper(page, server).begin()
    holding = True
    game.flag((2, 3), (3, 2), (4, 2), (4, 2))
    game.shows("00000 00111 012FH 01FHH 01HHH")
    game.point(3, 3)
    page.mouse.down()
    expect(game.cell(3, 3)).to_have_attribute("data-pressed", "")
    page.mouse.up()
    game.click(1, 3, button="middle")
    for square in (3, 4), (4, 2), (4, 3):
        game.click(*square)
    for square in (2, 4), (3, 3), (3, 4), (4, 2), (4, 3):
        expect(game.cell(*square)).to_have_attribute("data-pressed", "")
    assert game.picture() == "00000 00111 012FH 01FHH 01HHH"

    while held:
        far_end, message = held.pop(0)
        far_end.send(message)
    holding = False
    game.shows(WON)
    stored = [tuple(it["square"]) for it in server.events(game.room) if it["kind"] == "clicked"]
    assert stored == [
        *[(0, 0), (2, 3), (3, 2), (4, 2), (4, 2)],
        *[(3, 3), (1, 3), (3, 4), (4, 2), (4, 3)],
    ]
