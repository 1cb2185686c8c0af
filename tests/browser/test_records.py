from playwright.sync_api import expect

from tests.browser.minesweeper.page import Sweeper
from tests.support.command import sapper
from tests.support.server import address

# Ten mines on 8×8. Opening the top left corner leaves six squares, in the bottom row.
LAYOUT = "........ " * 6 + "******** **......"


def test_a_win_shows_its_figures_and_enters_the_rankings_and_the_profile(page, server):
    sweeper = Sweeper(page, server).plant(LAYOUT)
    sweeper.click(0, 0)
    expect(sweeper.cell(5, 0)).to_have_attribute("data-look", "2")
    before = page.get_by_role("grid").bounding_box()
    assert page.request.get("/api/history.json").json()[0]["outcome"] == "unfinished"
    page.wait_for_timeout(600)  # Any faster would be held out.
    for col in range(2, 8):
        sweeper.click(7, col)
    expect(page.locator("#ranking")).to_have_text("Counts for rankings.")
    expect(page.locator("[data-measure=efficiency] .value")).to_have_text("100%")
    assert page.get_by_role("grid").bounding_box() == before
    replay = f"/minesweeper/{sweeper.room}/replay"

    page.goto("/rankings?level=classic")
    expect(page.get_by_role("link", name="Choose a name")).to_be_visible()
    page.request.post("/api/account/name", data={"name": "<b>Ада</b>"})
    page.goto("/rankings?level=classic")
    page.get_by_label("NF").check()
    page.wait_for_url("**table=nf**")
    expect(page.locator(".yours th")).to_contain_text("<b>Ада</b>")
    expect(page.locator(".yours a")).to_have_attribute("href", replay)

    page.goto("/profile")
    expect(page.locator("#levels tbody tr")).to_contain_text("1/1100%")
    expect(page.get_by_role("link", name="Play Flags")).to_have_attribute("href", "/flags")
    expect(page.locator(".chart")).to_have_count(2)
    assert replay in page.request.get("/api/history.csv").text()

    assert sapper("rankings", "remove", replay, "--database", address(server.database))[0] == 0
    for link in (replay, replay.removesuffix("/replay")):
        page.goto(link)
        expect(page.locator("#ranking")).to_contain_text("the host removed it")
