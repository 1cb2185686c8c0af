"""The replay of a round, with its racers side by side."""

import re

from playwright.sync_api import expect

from tests.browser.minesweeper.race_room import RaceRoom
from tests.browser.tour import press

FITS = """() => [document.documentElement, document.querySelector("#boards")]
  .every((it) => it.scrollWidth <= it.clientWidth) && document.body.scrollHeight <= innerHeight"""
CUT_NAMES = """() => [...document.querySelectorAll("main .racer-name bdi")]
  .filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"""


def test_a_round_is_replayed_on_one_clock(phone, server):
    room = RaceRoom(phone, server, rounds=2, rivals=["casual"])
    ann, bo, cy = map(room.join, ["Ann", "Bo", "Cy"])
    assert phone.request.post(f"{room.api}/join", data={"name": "Me"}).ok
    room.command("start")
    phone.goto(f"{room.address}/replay")
    expect(phone.locator("#status")).to_have_text("No round of this race has finished yet.")
    room.await_status("running")
    row, col = room.hit_mine(bo)
    for racer in (ann, cy):
        room.clear(racer)
    room.command("end-round")
    room.await_status("finished")
    cy.http.post("/api/account/delete-history", json={"confirmed": True}).raise_for_status()

    phone.set_viewport_size({"width": 375, "height": 553})
    phone.goto(room.address)
    expect(phone.locator("#round-results")).to_contain_text("computer")
    assert phone.evaluate(CUT_NAMES) == []

    phone.goto(f"{room.address}/replay")
    boards = phone.locator(".replay-board")
    expect(boards).to_have_count(4)
    expect(boards.filter(has_text="you")).to_have_count(1)
    expect(boards.nth(1)).to_contain_text("This game was deleted.")
    expect(phone.locator("#clock")).to_have_text("0:00.00")
    assert phone.evaluate(FITS)

    press(phone, "Racers")
    for box in phone.get_by_role("checkbox").all():
        box.uncheck()
    expect(phone.get_by_role("button", name="Show")).to_be_disabled()
    for name in ("Ann", "Bo", "computer"):
        phone.get_by_role("checkbox", name=name).check()
    press(phone, "Show")
    expect(phone.get_by_role("grid")).to_have_count(3)
    assert phone.evaluate(CUT_NAMES) == []
    winner, blown, rival = (boards.filter(has_text=it) for it in ("Ann", "Bo", "computer"))
    mine = blown.get_by_role("row").nth(row).get_by_role("gridcell").nth(col)
    expect(mine).to_have_attribute("data-look", "H")
    while "Frozen" not in blown.inner_text():
        assert "Out" not in blown.inner_text()
        phone.keyboard.press("ArrowRight")
    expect(winner).to_contain_text("Racing")
    expect(mine).not_to_have_attribute("data-look", "H")

    press(phone, "Play")
    hundredths = room.read()["results"][0][0]["time_ms"] // 10
    expect(winner).to_contain_text(f"0:{hundredths / 100:05.2f}")
    expect(winner.locator("[data-look=H]")).to_have_count(0)
    expect(blown).to_contain_text("Out at 0%")
    phone.keyboard.press("End")
    expect(rival).to_contain_text("Out at")
    cutoff_ms = room.read()["results"][0][0]["cutoff_ms"]
    assert float(phone.locator("#clock").inner_text().removeprefix("0:")) <= cutoff_ms / 1000
    phone.keyboard.press("Home")
    expect(mine).to_have_attribute("data-look", "H")

    winner.get_by_role("link", name="Review").click()
    expect(phone).to_have_url(re.compile(f"/minesweeper/{room.game_of(ann)}/replay$"))
    phone.goto(f"{room.address}/replay?round=2")
    expect(phone.locator("#status")).to_contain_text("no finished round with that number")
