from playwright.sync_api import expect

from sapper.minesweeper.measures import MEASURES
from tests.support.client import Client
from tests.support.replays import rawvf


def test_a_replay_shows_the_chosen_measures_as_they_run(page, server):
    opening, wasted, winning = ("lc 0 3", "lr 0 3"), ("lc 0 3", "lr 0 3"), ("lc 2 0", "lr 2 0")
    upload = Client(server).http.post("/api/replays", content=rawvf(*opening, *wasted, *winning))
    page.goto(upload.json()["address"])
    shown, heading = (
        page.locator("[data-measure] .value:visible"),
        page.locator("#measures-heading"),
    )
    expect(shown).to_have_text(["2.00 s", "2", "1.00", "67%"])
    expect(heading).to_have_text("The whole game")

    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(shown).to_have_text(["1.00 s", "1/2", "1.00", "50%"])
    expect(heading).to_have_text("So far")

    page.get_by_role("button", name="Choose measures").click()
    page.get_by_role("button", name="All", exact=True).click()
    page.keyboard.press("Escape")
    expect(shown).to_have_count(len(MEASURES))
    expect(page.locator("[data-measure=correctness] .value")).to_have_text("50%")
    page.get_by_role("button", name="RQP").click()
    expect(page.locator("[data-measure=rqp] .explanation")).to_be_visible()
    page.keyboard.press("End")
    expect(page.locator("[data-measure=correctness] .value")).to_have_text("67%")
