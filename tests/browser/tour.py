"""Walks through every page, in each state that looks different, and yields the name of each."""

from playwright.sync_api import expect

from sapper.core.codec import encode
from tests.browser.flags.page import FlagsPage
from tests.browser.flags.test_review import plant_lost_game
from tests.browser.friends_page import Visitor
from tests.browser.minefield.page import MinefieldPage
from tests.browser.minesweeper.page import Sweeper
from tests.browser.minesweeper.race_page import RacePage
from tests.browser.minesweeper.race_room import RaceRoom
from tests.flags.fields import MINES
from tests.minefield.test_coach import finished
from tests.support.client import Client
from tests.support.replays import WIN, rawvf

COMPILING_MS = 150_000
# Ten mines on 8×8, a ranked level. Opening the top left corner leaves six in the bottom row.
RANKED = "........ " * 6 + "******** **......"


def appears(page, selector):
    expect(page.locator(selector).first).to_be_visible(timeout=COMPILING_MS)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def end_of_replay(page, game_address):
    page.goto(f"{game_address}/replay")
    page.get_by_role("button", name="Last step").click()


def site(page, server, _open_page):
    listed = {"game": "flags", "seats": [{"name": "Ann"}, {"friend": True}], "listed": True}
    Client(server).http.post("/api/games", json=listed).raise_for_status()
    for address in ("/", "/rankings", "/profile", "/account", "/join?code=wrong", "/no/such/page"):
        page.goto(address)
        yield address
    page.goto("/daily")
    yield "the daily board"
    for game in ("minesweeper", "minefield", "flags", "puzzles"):
        page.goto(f"/{game}/rules")
        yield f"rules of {game}"
    page.goto("/replays")
    files = {"won.txt": rawvf(*WIN), "empty.avf": b""}
    page.locator("input[type=file]").first.set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": it} for name, it in files.items()]
    )
    expect(page.locator("#progress")).to_contain_text("1 refused")
    expect(page.locator("#owners")).to_be_visible()
    yield "opened files"


def minesweeper(page, server, _open_page):
    game = Sweeper(page, server).begin()
    game.keys("o")
    appears(page, "[data-chance]")
    game.keys("h")
    appears(page, "[data-highlight=area]")
    game.keys("h")
    appears(page, "[data-highlight=safe]")
    yield "a hint and the chances"
    game.keys("p")
    game.says("Paused")
    yield "paused"
    game.keys("p")
    game.looks(0, 0, "0")
    game.flag((4, 2))
    game.click(2, 3)
    game.says("Avoidable")
    yield "a mine was hit"
    press(page, "Give up")
    game.says("lost")
    end_of_replay(page, page.url)
    yield "replay"
    page.goto("/learn")
    appears(page, "#weaknesses li")
    yield "the weakest patterns"
    page.goto("/learn/mistakes")
    appears(page, "[role=gridcell]")
    yield "a missed position"

    game.plant(RANKED).click(0, 0)
    game.looks(5, 0, "2")
    page.wait_for_timeout(600)  # Any faster would not rank.
    for col in range(2, 8):
        game.click(7, col)
    game.says("Counts for rankings")
    appears(page, "#rail[data-best]")
    yield "won"
    for address in ("/rankings?level=classic", "/profile", "/profile?span=bests", "/games"):
        page.goto(address)
        appears(page, "tbody tr")
        yield f"{address} with a win"


def study(page, _server, _open_page):
    page.goto("/minesweeper/analyse")
    appears(page, "[data-chance]")
    yield "analysis"
    page.goto("/minesweeper/watch")
    appears(page, "[role=gridcell]")
    yield "the computer plays"


def lessons(page, _server, _open_page):
    page.goto("/learn/1-1?step=3")
    page.get_by_role("gridcell").first.click()
    appears(page, "#try-again")
    yield "a counterexample"
    page.goto("/learn/guessing?step=3")
    page.get_by_role("gridcell").nth(2).click()
    appears(page, "#onward")
    yield "the end of a lesson"
    page.goto("/learn")
    yield "the school"


def projector(page, server, _open_page):
    room = RaceRoom(page, server, rounds=1, rivals=["quick"])
    ann = room.join("Ann")
    room.join("Bo")
    page.goto(f"{room.address}/projector")
    appears(page, "#invitation")
    yield "joining"
    room.command("start")
    appears(page, "#lanes li")
    yield "the progress bars"
    room.clear(ann)
    room.command("end-round")
    appears(page, ".podium")
    yield "the podium"
    page.get_by_role("link", name="Replay", exact=True).click()
    appears(page, "#clock")
    yield "the replay of a round"


def minefield(page, server, _open_page):
    game = MinefieldPage(page, server).open("/minefield?tutorial")
    appears(page, "[data-pointed]")
    yield "the guided game"
    game.open().plant([1, 3, 3], south=["off"] * 3 + [(0, 1)], north=[(2, 0)])
    press(page, "Settings")
    page.get_by_role("checkbox", name="Chance of winning").check()
    page.keyboard.press("Escape")
    press(page, "Hint")
    appears(page, "[data-arrow]")
    yield "a hint"
    game.click((0, 1), "off")
    appears(page, "#again")
    yield "won"
    end_of_replay(page, page.url)
    yield "replay"
    events = list(map(encode, finished(1)[0].events))
    address = server.plant("minefield", events, game.open().room)
    page.goto(f"{address}/review")
    page.locator("[data-step]").first.click(timeout=COMPILING_MS)
    yield "review"
    press(page, "Find the better move")
    yield "finding the better move"


def flags(page, server, _open_page):
    game = FlagsPage(page, server).two_people(("Ann", "Bo")).plant((0, 0), (1, 0))
    page.keyboard.press("b")
    appears(page, "#blast")
    yield "aiming"
    game.two_people(("Ann", "Bo")).plant(*MINES[:25]).click(MINES[25])
    appears(page, "#again")
    yield "won"
    end_of_replay(page, page.url)
    yield "replay"
    page.goto(f"{plant_lost_game(page, server)}/review")
    page.locator("[data-step]").first.click(timeout=COMPILING_MS)
    yield "review"


def friends(page, _server, open_page):
    ann, bo = Visitor(page), Visitor(open_page())
    link = ann.invite("Minefield", "Ann", "5 min")
    yield "inviting"
    bo.accept(link, "Bo")
    expect(ann.rival).to_contain_text("connected")
    bo.press("Resign", "Yes, resign", "Rematch")
    expect(ann.button("Decline")).to_be_visible()
    yield "a rematch is offered"
    page.goto(bo.invite("Minefield", "Bo"))
    expect(ann.button("Accept")).to_be_visible()
    yield "invited"
    ann.press("Accept")
    appears(page, "[role=gridcell]")
    page.goto("/")
    appears(page, ".unfinished li")
    yield "a game to carry on"
    link = bo.invite("Flags", "Bo", "5 min")
    Visitor(open_page()).accept(link, "Cy")
    page.goto(link)
    expect(ann.you).to_contain_text("connected")
    yield "watching"


def puzzles(page, _server, _open_page):
    squares, status = page.get_by_role("gridcell"), page.locator("#status")
    page.goto("/puzzles")
    expect(status).to_contain_text("left to light")
    press(page, "Game ID")
    page.get_by_label("Load another").fill("6x6:h4g2b0g1h")
    press(page, "Load")
    expect(squares.nth(8)).to_have_accessible_name("Row 2, column 3, wall 4")
    for at in (0, 2):
        squares.nth(at).click()
    press(page, "Hint")
    expect(status).to_contain_text("has no lamp")
    yield "clashing lamps and a hint"
    for at in (0, 7, 9, 14, 17, 22, 24, 33):
        squares.nth(at).click()
    expect(status).to_contain_text("Solved")
    yield "solved"
    end_of_replay(page, page.url)
    yield "replay"
    page.goto("/puzzles?daily=mines")
    expect(status).to_contain_text("left to find")
    press(page, "Hint")
    appears(page, "[data-hinting]")
    yield "Mines with a hint"


def race(page, server, open_page):
    host, guest = RacePage(open_page(), server), RacePage(page, server)
    page.goto("/race")
    yield "making a race"
    page.goto(host.make("Ann", rounds=2))
    guest.join("Bo")
    appears(page, "#invitation")
    yield "the waiting room"
    host.press("Start round 1")
    guest.says("Clear the board")
    yield "racing"
    host.give_up()
    guest.give_up()
    appears(page, "#round-results table")
    yield "between rounds"
    host.press("End race", "End the race")
    appears(page, ".podium")
    yield "the final results"


def drills(page, _server, _open_page):
    page.goto("/learn/drill/1-2-1")
    press(page, "Show me")
    appears(page, "[data-highlight=safe]")
    yield "a drill and its solution"
    page.goto("/learn/run")
    appears(page, "#start")
    yield "before a run"
    press(page, "Start")
    appears(page, ".square")
    yield "a run"


TOURS = [
    site,
    minesweeper,
    study,
    lessons,
    drills,
    race,
    projector,
    minefield,
    flags,
    friends,
    puzzles,
]
