import numpy as np
import pytest

from sapper.minesweeper import probabilities
from sapper.solver import features
from sapper.solver.analysis import read
from sapper.solver.count import count
from sapper.solver.layout import Layout
from sapper.solver.selfplay import wins
from tests.solver.positions import fitting_layouts
from tools.guesses import compare, fit, games


def outcomes_of(rows, mines, row, col):
    board, stride = read(rows)
    log_layouts = count(board, stride, mines).log_layouts
    return features.outcomes(board, stride, mines, log_layouts, (row + 1) * stride + col + 1)


def test_the_outcomes_of_a_guess_are_those_of_the_layouts_that_fit():
    rows = ["1HHH", "HHHH", "HHH2"]
    shown = [layout.rows[0][2] for layout in fitting_layouts(rows, 4)]
    shares, described = outcomes_of(rows, 4, 0, 2)
    assert shares == pytest.approx([shown.count(str(number)) / len(shown) for number in range(9)])
    for number in np.flatnonzero(shares):
        after = [f"1H{number}H", *rows[1:]]
        odds = zip("".join(after), np.ravel(probabilities(after, 4)), strict=True)
        has_safe = any(mark == "H" and chance == 0 for mark, chance in odds)
        assert has_safe or not described[number, features.ANY_SAFE]
    assert described[:, features.ANY_SAFE].any()


def test_a_50_50_that_a_guess_leaves_behind_is_counted():
    rows = ["HH*HHHH", "36*HHHH", "***HHHH"]
    _, described = outcomes_of(rows, 8, 0, 6)
    assert described[0, features.FIFTY_FIFTIES] == pytest.approx(1)


def test_the_comparison_plays_the_real_player_against_one_that_differs():
    rng, early, differs = np.random.default_rng(1), {}, False
    for _ in range(40):
        board, mined = games.deal(rng)
        (won, luck), (_, other_luck) = compare.play_pair(board, mined, early)
        mines = np.argwhere(mined.reshape(-1, games.STRIDE)[1:-1, 1:-1]).tolist()
        assert won == wins(Layout(30, 16, frozenset(map(tuple, mines))), (0, 0))
        differs |= luck != other_luck
    assert differs


def test_the_fit_finds_the_weights_behind_exact_results():
    rng = np.random.default_rng(0)
    terms, chance = rng.normal(size=(60, 3)), rng.random(20).repeat(3)
    result = chance * (1 + terms @ [0.5, 0.1, -0.2])
    rows = {"rank": np.arange(60) % 3, "kind": rng.integers(2, size=(60, 3))}
    rows |= {"terms": terms, "chance": chance, "result": result}
    assert fit.fit(rows) == pytest.approx([1, 0.2, -0.4])
