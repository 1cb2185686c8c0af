import re

import pytest

from sapper import minesweeper
from sapper.puzzles.puzzle import Clues


@pytest.mark.parametrize(
    ("thing", "text"),
    [
        (minesweeper.Layout(2, 2, frozenset({(0, 1)})), "2x2/1\n  0 1\n0 1 *\n1 1 1"),
        (minesweeper.read_position(b"1H\nHH"), "2x2, mines not given\n  0 1\n0 1 H\n1 H H"),
        (Clues("mines", ("1.", ".."), 1), "Mines, 1 in all\n  0 1\n0 1 .\n1 . ."),
        (
            minesweeper.draw(["1H", "FH", "HH"], [[0, 0.001], [0.999, 0.5], [0, 1]]),
            "        0    1\n   0    1   1%\n   1  99%  50%\n   2   0% 100%",
        ),
    ],
)
def test_a_board_shows_the_same_in_a_terminal_and_a_notebook(thing, text):
    assert str(thing) == text
    assert re.sub("<[^>]*>", " ", thing._repr_html_()).split() == text.split()


def test_a_mark_cannot_become_html():
    assert ">&lt;</td>" in minesweeper.draw(["<H"])._repr_html_()


@pytest.mark.parametrize("chances", [1, [0, 0], [[0]], [[0, "x"]], [[0, 50]]])
def test_chances_must_fit_the_board(chances):
    with pytest.raises(ValueError, match="chance"):
        minesweeper.draw(["1H"], chances)


def test_a_number_in_lights_is_drawn_as_a_wall():
    assert Clues("lights", ("#1.",))._repr_html_().count("background:#222") == 2
