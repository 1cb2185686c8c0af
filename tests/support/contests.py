"""Games of a race or a day, on a board that a test draws."""

from sapper.core.grid import find
from sapper.minesweeper import contest
from sapper.minesweeper import events as ev
from sapper.solver.layout import Layout
from tests.support.play import Play

LAYOUT = "..... ..... ...*. ..*.. ....*"
OPENING = "00000 00111 012HH 01HHH 01HHH"
LAST_SAFE = [(2, 4), (3, 3), (3, 4), (4, 2), (4, 3)]
START_MS, END_MS = 10_000, 70_000


def board(picture=LAYOUT):
    rows = picture.split()
    return contest.Board(Layout(len(rows[0]), len(rows), frozenset(find(rows, "*"))), (0, 0))


def contest_game(kind="race", sudden_death=False):
    terms = ev.Contest(kind, "id", START_MS, END_MS, sudden_death)
    return Play("minesweeper", events=contest.start(board(), terms, b"secret"))
