"""The browser's own check of the dice."""

import hashlib
import hmac
import random
import re
from copy import deepcopy
from dataclasses import asdict

from playwright.sync_api import expect

from sapper.core import chance
from sapper.core.codec import encode, kind_of
from tests.browser.minefield.page import MinefieldPage
from tests.minefield.test_coach import finished
from tests.support.client import Client
from tests.support.wander import race

VERDICT = """async ([room, view]) => {
  const { verify, renderVerdict } = await import("/static/minefield/fairness.js");
  const shown = renderVerdict(verify(room, view));
  return `${shown.dataset.outcome}: ${shown.textContent}`;
}"""


def test_the_hashes_agree_with_python_at_every_kind_of_padding(page, server):
    MinefieldPage(page, server).open()
    messages = [b"abc", *(random.Random(size).randbytes(size) for size in range(200))]
    digests = page.evaluate(
        """async (messages) => {
          const { sha256, hmac, toHex, fromHex } = await import("/static/lib/sha256.js");
          return messages.map(fromHex).map((it) => [sha256(it), hmac(it, "17")].map(toHex));
        }""",
        [message.hex() for message in messages],
    )
    assert digests[0][0] == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert digests == [
        [hashlib.sha256(it).hexdigest(), hmac.digest(it, b"17", "sha256").hex()] for it in messages
    ]


def play_out(page, server, room):
    client, dice = Client(server), random.Random(1)
    client.http.cookies.update({it["name"]: it["value"] for it in page.context.cookies()})
    page.goto("/minefield/rules")
    with client.join(room) as line:
        while not line.table["winner"]:
            step = race(line.table, dice)
            line.play({"kind": kind_of(type(step)), **asdict(step)})
    return client.view(room)


def test_an_honest_game_passes_and_each_kind_of_cheat_fails(page, open_page, server):
    page.add_init_script("delete Crypto.prototype.subtle")  # As on plain http.
    game = MinefieldPage(page, server).open().new_game("Two at this screen", "Short game: 2")
    room, first_line = game.room, game.log.locator("details")
    expect(first_line.locator("code")).to_be_hidden()
    first_line.get_by_text("The dice were sealed").click()
    expect(first_line.locator("code")).to_be_visible()
    promised = first_line.text_content().replace(" ", "")
    view = play_out(page, server, room)
    assert hashlib.sha256(bytes.fromhex(view["seed"])).hexdigest() in promised

    def verdict(on=page, **changes):
        return on.evaluate(VERDICT, [room, view | changes])

    assert verdict().startswith(f"verified: The dice were fair. All {view['turn']} rolls")
    stranger = open_page()
    stranger.goto("/minefield/rules")
    assert verdict(stranger).startswith("consistent")
    assert "so it cannot tell how the seed was chosen." in verdict(stranger)
    assert verdict(seed=None, log=view["log"][:2]).startswith("sealed")
    assert "has not revealed" in verdict(seed=None)
    swapped = view["seal"] | {"hash": hashlib.sha256(bytes(32)).hexdigest()}
    assert "does not match the hash" in verdict(seed="00" * 32, seal=swapped)
    assert "was not mixed" in verdict(seal=view["seal"] | {"stirs": ["0" * 32]})
    ours = view["seal"]["stirs"][0]
    assert "not the one announced" in verdict(seal=view["seal"] | {"stirs": [ours] * 3})
    for stirs in ([ours, "0" * 32], ["0" * 32, ours]):
        key = chance.stirred(bytes.fromhex(view["seed"]), stirs)
        log = [{"kind": "rerolled", "face": chance.roll(key, 0, 6)}]
        said = verdict(seal=view["seal"] | {"stirs": stirs}, log=log)
        assert said.startswith("consistent")
        assert "and it cannot tell how that was chosen." in said
    for kind in ("rerolled", "detonated"):
        log = deepcopy(view["log"])
        event = [event for event in log if event["kind"] == kind][-1]
        event["face"] = event["face"] % 6 + 1
        assert "but the seed gives" in verdict(log=log)


def test_the_old_game_stops_asking_for_a_move_while_the_new_one_is_on_its_way(page, server):
    game, held = MinefieldPage(page, server).open(), []
    game.settle()
    page.route("**/api/games", lambda route: held.append(route))
    page.get_by_role("button", name="New game").click()
    with page.expect_request("**/api/games"):
        page.get_by_role("button", name="Start").dblclick()
    expect(game.status).to_have_text("Rolling the board…")
    held[0].continue_()
    game.settle()
    expect(game.status).to_contain_text("Your turn")
    assert len(held) == 1, "a double click makes one game"


def test_a_choice_made_while_an_earlier_one_is_on_its_way_counts(page, server):
    game, held = MinefieldPage(page, server).open(), []
    game.settle()
    page.route("**/api/games", lambda route: route.continue_() if held else held.append(route))
    for opponent in ("Computer", "Two at this screen"):
        page.get_by_role("button", name="New game").click()
        page.get_by_role("radio", name=opponent).check()
        page.get_by_role("button", name="Start").click()
        page.keyboard.press("Escape")
    held[0].continue_()
    # Blue's first roll may allow no move. Neither colour is named against the computer.
    expect(game.status).to_contain_text(re.compile("(Blue|Amber)\u2019s turn"))


def test_a_replay_starts_once_the_dice_are_stirred_and_rolled(page, server):
    game = MinefieldPage(page, server).open()
    game.settle()
    for name in ("Resign", "Yes, resign"):
        page.get_by_role("button", name=name, exact=True).click()
    page.get_by_role("link", name="Watch replay").click()
    expect(game.status).to_have_text("The start of the game.")
    expect(game.cells.first).to_have_accessible_name(re.compile("shows [1-6]$"))


def test_a_game_that_ended_before_its_roll_shows_no_dice(page, client):
    client.play(room := client.create("minefield", stirs=1), "resign")
    for part in ("", "/replay", "/review"):
        page.goto(f"/minefield/{room}{part}")
        expect(page.locator("[data-no-board]")).to_be_visible(timeout=90_000)
        expect(page.get_by_role("gridcell")).to_have_count(0)


def test_a_game_that_is_played_on_vouches_only_for_its_own_dice(page, server):
    game = MinefieldPage(page, server)
    source = server.plant("minefield", list(map(encode, finished(1)[0].events)), game.open().room)
    body = {"step": 3, "seat": 0, "level": "easy"}
    link = page.request.post(f"/api/games/{source.rpartition('/')[2]}/play-on", data=body).json()
    game.open(link["address"])
    expect(game.log).to_contain_text("Played on from the earlier game below")
    expect(game.log).to_contain_text("The new dice were sealed")
    game.settle()
    game.end_turn.click()
    page.get_by_role("button", name="Resign", exact=True).click()
    page.get_by_role("button", name="Yes, resign").click()
    page.get_by_role("link", name="Review").click()
    verdict = page.locator(".mf-fairness")
    expect(verdict).to_have_attribute("data-outcome", "consistent")
    expect(verdict).to_contain_text("are not checked here")
