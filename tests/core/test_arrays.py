import json
from dataclasses import replace

import numpy as np
import pytest

from sapper import flags, minefield, minesweeper

ROWS = ["01H1", "01HH"]
MARKS = [list(line) for line in ROWS]


@pytest.mark.parametrize(
    "board",
    [
        np.array(ROWS),
        np.array(ROWS, "S"),
        np.array(MARKS),
        np.array(MARKS, "S"),
        np.array([[0, 1, 9, 1], [0, 1, 9, 9]], np.int8),
        np.array([[0, 1, -1, 1], [0, 1, -1, -1]], np.float32),
        np.array([[0, 1, "H", 1], [0, 1, "H", "H"]], object),
        list(np.array(MARKS)),
        MARKS,
    ],
)
def test_an_array_serves_as_rows(board):
    mines = np.int64(1)
    assert minesweeper.probabilities(board, mines) == [[0, 0, 0.5, 0]] * 2
    assert minesweeper.choose_moves(board, mines) == [(1, 3)]
    assert str(minesweeper.draw(board)) == str(minesweeper.draw(ROWS))
    assert flags.choose_move(board, mines, level="hard").col == 2


@pytest.mark.parametrize("function", [minesweeper.probabilities, flags.choose_move])
@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (None, "a list of rows"),
        (np.zeros(4), "a list of rows"),
        (np.zeros((2, 0)), "a list of rows"),
        (np.zeros((2, 2, 2)), "not one mark"),
        (np.ones((2, 2), bool), "True at row 1, column 1"),
        (np.array([[1, np.nan]]), "nan at row 1, column 2"),
        (np.array([[1, 10]]), "10 at row 1, column 2"),
        (np.array([["1", "HH"]]), "'HH' at row 1, column 2"),
        (np.array(["1H", "H"]), "Row 2 has 1 squares"),
    ],
)
def test_an_array_that_is_no_board_is_refused(function, board, cause):
    with pytest.raises(ValueError, match=cause):
        function(board, 1)


def test_an_array_serves_as_minefields_board():
    position = minefield.Game(seed=1).position
    data = {**position.to_dict(), "board": np.array(position.board), "goal": np.int8(4)}
    assert minefield.Position.from_dict(data) == position


def test_numpys_integers_generate_the_same_layout():
    size, first = np.array([30, 16, 99], np.int8), np.array([3, 3])
    given = minesweeper.generate(*size, first, seed=np.int64(1))
    assert given == minesweeper.generate(30, 16, 99, (3, 3), seed=1)


def test_a_minefield_position_made_of_arrays_is_the_plain_one():
    south = minefield.Team(((5, 0),), home=3)
    position = replace(minefield.Game(seed=1).position, south=south, frozen=frozenset({(2, 2)}))
    given = minefield.Position(
        np.array(position.board),
        np.array([[2, 2]]),
        minefield.Team(np.array([[5, 0]]), home=3),
        dice=np.array(position.dice),
    )
    assert (repr(given), hash(given)) == (repr(position), hash(position))
    data = {**position.to_dict(), "markers": {"south": [list(np.array([5, 0]))], "north": []}}
    assert minefield.Position.from_dict(data) == position


def test_numpys_integers_stay_out_of_a_minefield_position():
    position = minefield.Game(seed=1, goal=np.int64(2)).position
    move = position.legal_moves()[0]
    for face in range(1, 7):
        after = position.play(minefield.Move("home", np.array(move.target)), np.int64(face))
        assert json.dumps(after.to_dict()) == json.dumps(position.play(move, face).to_dict())


def test_the_observation_of_a_lost_game_is_drawn():
    assert str(minesweeper.draw(np.array([[1, 10, 9]]))) == str(minesweeper.draw(["1XH"]))


@pytest.mark.parametrize("game", [minesweeper.Game, minefield.Game, flags.Game])
def test_a_seed_that_is_no_whole_number_is_refused(game):
    for call in (game, game().copy):
        with pytest.raises(ValueError, match="seed must be a whole number, not 'one'"):
            call(seed="one")


def test_a_size_that_is_no_text_is_refused():
    with pytest.raises(ValueError, match="A size is text"):
        minesweeper.Game((9, 9, 10))
