"""Opens and plays boards in Firefox or WebKit, which Playwright's page objects cannot drive."""

from sapper.core.grid import find
from tests.browser.minesweeper.page import PICTURE
from tests.support import daily
from tests.support.client import Client


def square(row, col):
    return f"[role=row]:nth-of-type({row + 1}) > [role=gridcell]:nth-of-type({col + 1})"


def expect_label(engine, place, words):
    engine.find(f"{square(*place)}[aria-label*='{words}']")


def expect_picture(engine, picture):
    engine.until(f"({PICTURE})() === {picture!r}")


def room_of(engine):
    return engine.until("location.pathname.split('/')[2]")


def start(engine, server, game):
    """Opens a new game, and returns its room."""
    engine.driver.get(f"{server.url}/{game}")
    room = room_of(engine)
    engine.find(square(0, 0))
    return room


def plant(engine, server, game, events):
    engine.driver.get(server.plant(game, events, start(engine, server, game)))


def dig(engine, place):
    engine.click(square(*place))
    engine.find(f"{square(*place)}:not([data-look=H])")


def same_player(engine, server):
    client = Client(server)
    client.http.cookies.set("sapper", engine.driver.get_cookie("sapper")["value"])
    return client


def clear(engine, player, room):
    """Opens one safe square by mouse, and the rest over a socket, since each click is slow."""
    engine.find("[role=gridcell][data-look='0']")
    covered = find(engine.until(f"({PICTURE})()").split(), "H")
    dig(engine, min(set(covered) - player.server.mines(room)))
    daily.clear(player, room)
