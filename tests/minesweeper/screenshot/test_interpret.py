"""The network is replaced by stated opinions here, so that each of its mistakes can be staged."""

import itertools

import numpy as np
import pytest

from sapper.minesweeper.screenshot.cells import SIZE
from sapper.minesweeper.screenshot.interpret import interpret
from sapper.minesweeper.screenshot.logic import COVERED, SYMBOLS, around, contradictions
from sapper.minesweeper.screenshot.network import CLASSES
from sapper.minesweeper.screenshot.possible import unmet_numbers
from tests.support.screenshots import drawn, flat, played

NAMES = {"0": "opened", "H": "covered", "F": "flag", "*": "mine"}
GAMES = {
    "begun": played(1),
    "flagged": played(2, clicks=40, mine="HF"),
    "lost": played(3, mine="***F"),
    "won": played(4, clicks=162, mine="F"),
    "won without flags": played(5, clicks=162),
    "one number": ("HHHHHH", "HH2HHH", *["HHHHHH"] * 4),
    "untouched": ("H" * 9,) * 9,
}


def chequered(mark, row, col):
    return np.add((162, 209, 73) if mark in "HF" else (215, 184, 153), (row + col) % 2 * 10)


def gradient(mark, row, col):
    return (170 - 9 * col, 190 - 8 * col, 250 - 3 * row) if mark in "HF" else (200, 210, 235 - col)


def tinted(mark, row, col):
    return (220, 250 - 15 * int(mark), 190) if mark in "12345678" else flat(mark, row, col)


def read(rows, background=flat, opinions=None):
    """`opinions` maps a mark or a square to the probabilities that the network gives it."""
    pixels = np.asarray(drawn(rows, lambda *square: tuple(background(*square)), SIZE))
    cells = pixels.reshape(len(rows), SIZE, -1, SIZE, 3).swapaxes(1, 2)
    probabilities = np.full((*cells.shape[:2], len(CLASSES)), 1e-4, np.float32)
    for row, col in np.ndindex(cells.shape[:2]):
        mark = rows[row][col]
        usual = (opinions or {}).get(mark, {NAMES.get(mark, mark): 1})
        for name, chance in (opinions or {}).get((row, col), usual).items():
            probabilities[row, col, CLASSES.index(name)] = chance
    return interpret(cells, probabilities)


def first(rows, mark):
    return divmod("".join(rows).index(mark), len(rows[0]))


@pytest.mark.parametrize("background", [flat, chequered, gradient, tinted])
@pytest.mark.parametrize("game", GAMES)
def test_blanks_are_settled_though_the_network_has_them_backwards(game, background):
    backwards = {"0": {"covered": 0.9, "opened": 0.1}, "H": {"covered": 0.1, "opened": 0.9}}
    found = read(GAMES[game], background, backwards)
    assert found.rows == GAMES[game]
    assert found.doubts.mean() < 0.05


def test_a_highlighted_square_stays_covered():
    rows = GAMES["begun"]
    lit = first(rows, "H")
    found = read(
        rows,
        lambda mark, *square: (190, 200, 220) if square == lit else flat(mark, *square),
        {lit: {"opened": 1}},
    )
    assert found.rows == rows


@pytest.mark.parametrize(("mark", "taken_for"), [("1", "7"), ("2", "8"), ("3", "1"), ("F", "1")])
def test_logic_repairs_a_glyph_that_is_misread_everywhere(mark, taken_for):
    rows = GAMES["won"]
    assert read(rows, opinions={mark: {taken_for: 0.97, NAMES.get(mark, mark): 0.03}}).rows == rows


def test_a_cell_follows_the_cells_that_look_like_it():
    rows = ("HHHHHHH", "H2HH2HH", "HHHHHHH", "HHHHHHH", "H2HH2HH", "HHHHHHH")
    assert read(rows, opinions={(1, 1): {"3": 0.8, "2": 0.2}}).rows == rows


def test_a_close_call_that_logic_cannot_settle_is_the_only_doubt():
    rows = ("HHHHHHH", "H2HH1HH", "HHHHHHH", "HHHHHHH", "H3HH1HH", "HHHHHHH")
    found = read(rows, opinions={"3": {"5": 0.55, "3": 0.45}})
    assert np.argwhere(found.doubts).tolist() == [[4, 1]]


def test_a_game_in_progress_shows_flags_rather_than_mines():
    rows = ("01FHH", "02HHH", "01FHH", "02HHH", "01HHH")
    assert read(rows, opinions={"F": {"mine": 0.6, "flag": 0.4}}).rows == rows


def test_unfamiliar_flags_are_not_taken_for_mines():
    assert read(GAMES["flagged"], opinions={"F": {"mine": 1}}).rows == GAMES["flagged"]


@pytest.mark.parametrize("taken_for", ["flag", "mine"])
def test_decorated_covered_squares_stay_covered(taken_for):
    assert read(GAMES["begun"], opinions={"H": {taken_for: 1}}).rows == GAMES["begun"]


def test_a_wrong_flag_is_kept():
    rows = ("01FHH", "01FHH", "01FHH", "01HHH")
    assert read(rows).rows == rows


def test_an_impossible_number_is_doubted():
    rows = ("00000", "01110", "01F50", "01110", "00000")
    assert read(rows).doubts[2, 3]


def test_a_sudoku_is_no_board():
    rows = "53HH7HHHH 6HH185HHH H48HHHH6H 8HHH6HHH3 4HH8H3HH1 7HHH2HHH6 H6HHHH28H HHH417HH5"
    assert read(rows.split()) is None


def test_the_checks_of_possibility_agree_with_trying_every_layout():
    dice = np.random.default_rng(0)
    layouts = np.array(list(itertools.product((0, 1), repeat=12)), np.int8).reshape(-1, 3, 4)
    counts, verdicts = around(layouts), set()
    for _ in range(150):
        marks = np.where(dice.random((3, 4)) < 0.35, dice.integers(1, 4, (3, 4)), COVERED)
        marks = marks.astype(np.int8)
        fits = ((marks == COVERED) | ((counts == marks) & (layouts == 0))).all((1, 2)).any()
        deduced = contradictions(marks).any()
        assert fits != (deduced or unmet_numbers(marks).any()), [SYMBOLS[m] for m in marks.flat]
        verdicts.add((fits, deduced))
    assert verdicts == {(True, False), (False, True), (False, False)}
