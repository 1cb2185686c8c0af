"""Races, in the browsers of those who take part."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.minesweeper.race_page import RacePage

SMALL_PHONE = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**SMALL_PHONE, "viewport": {"width": 844, "height": 390}}
MARKUP = "<b>Cy</b>"


def test_three_browsers_and_a_projector_go_through_two_rounds(open_page, server):
    ann, bo, cy = (RacePage(open_page(**it), server) for it in ({}, SMALL_PHONE, SIDEWAYS))
    link = ann.make("Ann", rounds=2)
    with ann.page.context.expect_page() as opened:
        ann.page.get_by_role("link", name="Open the projector page").click()
    projector = opened.value.locator("main")
    expect(ann.page.get_by_label("Link to this race")).to_have_value(link)
    code = ann.page.locator("#invitation-code").inner_text()
    expect(projector).to_contain_text(code)

    bo.page.goto(f"/join?code={code}")
    bo.join("ann")
    expect(bo.page.locator("#refusal")).to_contain_text("already called")
    bo.page.get_by_label("Your name").fill("")
    bo.page.keyboard.type("Bo-0\n")  # On the board, these two keys change the squares' size.
    bo.says("You are in")
    cy.page.goto(link)
    cy.join(MARKUP)
    expect(ann.page.locator("#roster bdi")).to_have_text(["Ann", "Bo-0", MARKUP])
    expect(projector).to_contain_text(MARKUP)

    ann.press("Start round 1")
    bo.says("Get ready")
    expect(bo.board).to_be_visible()
    place_of_board = bo.board.bounding_box()
    for racer in (ann, bo, cy):
        racer.says("Clear the board")
    opening = ann.picture()
    assert bo.picture() == cy.picture() == opening
    ann.keys("F2 n p h")
    ann.page.locator("#face").click(force=True)
    assert (ann.page.url, ann.picture()) == (link, opening)

    cy.click(*cy.covered(mines=True)[0])
    cy.says("You hit a mine")
    expect(ann.page.locator("#round li", has_text=MARKUP)).to_contain_text("frozen")
    ann.clear()
    ann.says("Wait for the others")
    expect(bo.page.locator("#place")).to_have_text("2nd of 3")
    assert bo.board.bounding_box() == place_of_board
    flagged = bo.covered(mines=True)[0]
    bo.page.get_by_role("radio", name="Flag").check()
    bo.page.touchscreen.tap(*bo.centre(*flagged))
    bo.page.get_by_role("radio", name="Dig").check()
    bo.reload()
    bo.looks(*flagged, "F")
    bo.clear()
    cy.give_up()
    cy.says("You came 3rd of 3. Wait here for the host to start round 2.")
    cy.shows_table("Round 1", 5, ["+2", "+1", "+0"])
    cy.page.get_by_role("link", name="Watch the replay").click()
    expect(cy.page).to_have_url(f"{link}/replay?round=1")
    expect(cy.page.locator("#boards bdi")).to_have_count(3)

    ann.press("Start round 2")
    cy.says("Clear the board")
    bo.says("Clear the board")
    assert bo.picture() != opening
    assert bo.board.bounding_box() == place_of_board
    bo.clear()
    cy.click(*cy.covered(mines=False)[0])
    ann.give_up()
    ann.press("End round", "End the round")
    bo.says("You won the race!")
    ann.shows_table("Final standings", 4, ["3", "2", "1"])
    expect(ann.page.locator("#podium bdi")).to_have_text(["Bo-0", "Ann", MARKUP])
    expect(projector.locator(".podium bdi")).to_have_text(["Bo-0", "Ann", MARKUP])
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Results as CSV").click()
    assert MARKUP in Path(download.value.path()).read_text(encoding="utf-8")

    ann.press("Race again")
    for racer in (bo, cy):
        racer.says("You are in")
    assert bo.page.url == cy.page.url != link
    bo.page.go_back()
    expect(bo.page.get_by_role("link", name="Go to the next race")).to_be_visible()
    assert bo.page.url == link


def test_a_race_alone_takes_one_tap_and_tells_a_latecomer_the_truth(open_page, server):
    host, late = RacePage(open_page(), server), RacePage(open_page(**SMALL_PHONE), server)
    posts = []
    host.page.on("request", lambda it: it.url.endswith("/api/races") and posts.append(it))
    host.page.goto("/race?alone")
    host.button("Start the race").evaluate("(it) => { it.click(); it.click(); }")
    host.says("Get ready")
    assert len(posts) == 1
    expect(host.page.locator("#round li small", has_text="computer")).to_have_count(3)

    late.page.goto(host.page.url)
    late.says("join from round 2")
    late.join("Di")
    late.says("you will race from round 2")
    expect(late.page.locator("#live li")).to_have_count(4)

    late.page.context.set_offline(True)
    seat = host.race()["racers"][-1]["seat"]
    host.page.request.post(f"/api/races/{host.room}/racers/{seat}/remove", data={})
    late.page.context.set_offline(False)
    late.says("The host has removed you")
    expect(late.button("Join the race")).to_be_hidden()


def test_a_race_that_does_not_exist_says_so(page):
    for path in ("", "/projector", "/replay"):
        assert page.goto(f"/race/nosuchrace{path}").status == 404
