"""Classic, Relaxed and Speed, and the hold time."""

from playwright.sync_api import expect

from tests.browser.minesweeper.page import OPENING, Fingers, Sweeper


def mode(page, name):
    return page.get_by_role("radio", name=name)


def rules(page):
    return page.locator("#rail .mode-rules")


def dealt_with(game):
    started = game.server.events(game.room)[0]
    return started["undo"], started.get("no_guess", False)


def test_a_game_that_has_not_begun_adopts_a_mode_and_a_mix_is_none(page, server):
    game = Sweeper(page, server).visit()
    expect(mode(page, "Classic")).to_be_checked()
    for name, options in [("Relaxed", (True, True)), ("Speed", (False, False))]:
        room = game.room
        mode(page, name).check()
        game.moves_on_from(room)
        expect(rules(page)).to_contain_text(f"This game is {name}")
        assert dealt_with(game) == options
    stored = page.evaluate("JSON.parse(localStorage['sapper.minesweeper'])")
    assert (stored["click_chords"], stored["measures"]) == (True, "all")
    game.choose("Chord with a single click", on=False)
    expect(rules(page)).to_contain_text("your own mix")
    expect(page.locator(".modes :checked")).to_have_count(0)


def test_a_running_game_keeps_its_undo_when_speed_is_chosen(page, server):
    game = Sweeper(page, server).begin()
    room = game.room
    mode(page, "Speed").check()
    game.reload()
    expect(rules(page)).to_have_text(
        "This game is Classic, with undo. The next game will be Speed."
    )
    game.click(2, 3)
    game.says("Undo it")
    game.keys("u")
    game.shows(OPENING)
    assert game.room == room
    game.keys("F2")
    expect(rules(page)).to_have_text("This game is Speed, with no undo.")


def test_a_phone_names_the_rules_under_the_level_and_waits_for_the_hold_time(phone, server):
    game = Sweeper(phone, server).begin()
    phone.get_by_role("button", name="Classic").tap()
    mode(phone, "Relaxed").check()
    expect(phone.get_by_role("dialog")).to_contain_text("The next game will be Relaxed.")
    game.keys("Escape")
    expect(phone.locator("#level-mode")).to_have_text("Classic rules")

    game.button("Settings").press("Enter")
    phone.get_by_role("slider", name="Hold time").fill("600")
    phone.clock.install(time=0)
    game.reload()
    phone.clock.pause_at(3600)
    Fingers(phone).land(game.centre(2, 3))
    game.looks(2, 3, "H")
    expect(game.sunk).to_have_count(1)
    phone.clock.run_for(590)
    game.cell(2, 3).dispatch_event("contextmenu")  # Android's own long press comes earlier.
    expect(phone.locator(".hold-cue")).to_have_count(0)
    phone.clock.run_for(20)
    game.looks(2, 3, "F")
