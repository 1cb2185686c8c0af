"""Games of a race or a day, on a board that a test draws."""

from sapper.core.grid import find
from sapper.minesweeper import contest
from sapper.minesweeper import events as ev
from sapper.rooms.clock import now_ms
from sapper.rooms.match.events import to_stored
from sapper.solver.layout import Layout
from sapper.store import tables
from sapper.store.queries import shared_boards
from tests.support.play import Play
from tests.support.server import connected

LAYOUT = "..... ..... ...*. ..*.. ....*"
OPENING = "00000 00111 012HH 01HHH 01HHH"
LAST_SAFE = [(2, 4), (3, 3), (3, 4), (4, 2), (4, 3)]
PLANTED = "...... ...... ....*. ...*.. .....*"
"""No other test uses this layout, since it stays secret on the server that they share."""
START_MS, END_MS = 10_000, 70_000


def board(picture=LAYOUT):
    rows = picture.split()
    return contest.Board(Layout(len(rows[0]), len(rows), frozenset(find(rows, "*"))), (0, 0))


def contest_game(kind="race", sudden_death=False):
    terms = ev.Contest(kind, "2026-01-01", START_MS, END_MS, sudden_death)
    return Play("minesweeper", events=contest.start(board(), terms, b"secret"))


def plant(server, room, kind="daily", starts_in_ms=0, secret_for_ms=600_000):
    """Stores a contest game with the player of another room, and returns its id."""
    now, drawn = now_ms(), board(PLANTED)
    key, ends_ms = contest.layout_key(drawn.layout), now + secret_for_ms
    terms = ev.Contest(kind, "2026-01-01", now + starts_in_ms, ends_ms)
    with connected(server.database) as connection:
        connection.execute(tables.shared_boards.delete().filter_by(key=key))
        shared_boards.add(connection, key, ends_ms)
    events = [to_stored(event) for event in contest.start(drawn, terms, b"secret")]
    return server.plant("minesweeper", events, room).rpartition("/")[2]


def end_secrecy(server, layout):
    """As the end of its day does."""
    with connected(server.database) as connection:
        shared_boards.reveal(connection, contest.layout_key(layout), now_ms())
