"""The projector, and the host's controls on it."""

import re

from playwright.sync_api import expect

from tests.browser.minesweeper.race_room import RaceRoom
from tests.browser.tour import press

MARKUP, WIDE, ARABIC = "<img src=x onerror=a()>", "W" * 24, "محمد عبد الرحمن"
SCREENS = [{"width": 1920, "height": 1080}, {"width": 1280, "height": 720}]

# The names that are on show: how many, and the smallest as a share of the window's height.
MEASURE = """() => {
  const root = document.documentElement;
  const stage = document.querySelector(".projector-stage:not([hidden])");
  const around = stage.getBoundingClientRect(), names = [...stage.querySelectorAll("bdi")];
  const spills = (it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    return left < around.left - 1 || right > around.right + 1
      || top < around.top - 1 || bottom > around.bottom + 1;
  };
  const size = (it) => parseFloat(getComputedStyle(it).fontSize) / innerHeight;
  return {
    scrolls: root.scrollHeight > innerHeight || root.scrollWidth > innerWidth,
    spilt: [...stage.querySelectorAll("li, tr, bdi")].filter(spills).map((it) => it.textContent),
    names: names.length,
    smallest: Math.min(...names.map(size)),
  };
}"""


def assert_fits(page, names):
    for screen in SCREENS:
        page.set_viewport_size(screen)
        seen = page.evaluate(MEASURE)
        assert seen.pop("smallest") > 1 / 45
        assert seen == {"scrolls": False, "spilt": [], "names": names}
    expect(page.locator("main :is([src=x], .square)")).to_have_count(0)


def answer(page, question, button):
    page.get_by_role("dialog", name=question).get_by_role("button", name=button).click()


def press_apart(page, name):
    """A button that takes another's place ignores what could be the second half of a double tap."""
    page.wait_for_timeout(400)
    press(page, name)


def test_fifty_racers_fit_from_joining_to_the_podium(page, open_page, server):
    room = RaceRoom(page, server, rounds=2)
    wall = open_page()
    wall.goto(f"{room.address}/projector")
    expect(wall.locator("#invitation:visible")).to_contain_text(room.code)
    winner, frozen = room.join(MARKUP), room.join(ARABIC)
    expect(wall.locator("#joined li")).to_have_text([MARKUP, ARABIC])
    assert_fits(wall, 2)
    room.join_many([WIDE, *(f"Pupil {number}" for number in range(47))])
    expect(wall.locator("#status")).to_contain_text("50 racers")
    assert_fits(wall, 50)
    expect(wall.locator("#host-controls")).to_be_hidden()

    room.command("start")
    expect(wall.locator("#countdown:visible")).to_have_text(re.compile("^[1-3]$"))
    expect(wall.locator("#time-left:visible")).to_have_text(re.compile(r"Time left [34]:\d\d"))
    room.clear(winner)
    room.hit_mine(frozen)
    lanes = wall.locator("#lanes li")
    expect(lanes.nth(1)).to_contain_text("Frozen")
    expect(lanes.first).to_have_text(re.compile(rf"1st {re.escape(MARKUP)} 0:\d\d\.\d\d"))
    assert_fits(wall, 50)

    room.command("end-round")
    expect(wall.locator("#status")).to_have_text(f"\u2068{MARKUP}\u2069 wins the round.")
    expect(wall.locator("tbody tr").first).to_contain_text("+49")
    assert_fits(wall, 20)
    press(wall, "Previous page")
    expect(wall.locator("#pager")).to_contain_text("Page 5 of 5")
    expect(wall.locator("tbody tr").last).to_contain_text("Pupil 46")

    room.command("start")
    room.command("end-round")
    steps = wall.get_by_role("list", name="Podium").get_by_role("listitem")
    expect(steps).to_contain_text(["1st 49 points", "and 46 moreJoint 2nd 0 points"])
    assert_fits(wall, 14)
    with wall.expect_download() as download:
        wall.get_by_role("link", name="Save results").click()
    assert "Pupil 46" in download.value.path().read_text("utf-8")

    page.goto(f"{room.address}/projector")
    press(page, "Race again")
    for screen in (page, wall):
        expect(screen.locator("#joined li")).to_have_count(50)
        assert screen.url.endswith(f"/race/{room.read()['next_race']}/projector")
    wall.go_back()
    expect(wall.get_by_role("link", name="Next race")).to_be_visible()


def test_the_host_manages_the_race(page, server):
    room = RaceRoom(page, server)
    page.goto(f"{room.address}/projector")
    press(page, "Start round 1")
    expect(page.locator("#host-error")).to_contain_text("needs two racers")
    room.join_many(["Ann", "Rude", "Gatecrasher"])
    joined = page.locator("#joined bdi")
    expect(joined).to_have_count(3)
    expect(page.locator("#host-error")).to_be_hidden()

    press(page, "Manage")
    press(page, "Rename Rude")
    page.get_by_role("textbox", name="Name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.locator("#host-renaming .form-error")).to_contain_text("name")
    page.get_by_role("textbox", name="Name").fill("Bo")
    page.keyboard.press("Enter")
    press(page, "Remove Gatecrasher")
    answer(page, "Remove this racer?", "Keep")
    expect(joined).to_have_text(["Ann", "Bo", "Gatecrasher"])
    press_apart(page, "Remove Gatecrasher")
    answer(page, "Remove this racer?", "Remove")
    expect(joined).to_have_text(["Ann", "Bo"])

    # Both are pressed before either is answered.
    page.evaluate("document.querySelectorAll('[data-pace]').forEach((it) => it.click())")
    expect(joined).to_have_count(5)
    page.locator("#host-racers button").last.click()
    for switch in ("Lock the door", "List in the lobby", "I race too"):
        page.get_by_role("checkbox", name=switch).check()
    expect(page.get_by_role("link", name="Open my board")).to_be_attached()
    race = room.read()
    assert [it["computer"] for it in race["racers"]] == [None, None, None, "casual", "steady"]
    assert (race["locked"], race["listed"], race["seat"]) == (True, True, 0)
    page.keyboard.press("Escape")
    expect(page.locator("#door-closed:visible")).to_contain_text("locked")
    expect(page.locator("#invitation")).to_be_hidden()

    page.get_by_role("button", name="Start round 1").dblclick()
    press_apart(page, "End round")
    answer(page, "End this round now?", "Keep racing")
    assert room.read()["results"] == []
    press(page, "End round")
    answer(page, "End this round now?", "End the round")
    expect(page.get_by_role("button", name="Start round 2")).to_be_visible()
    expect(page.locator("caption")).to_have_text(["Round 1", "Standings"])
