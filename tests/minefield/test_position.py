from types import MappingProxyType

import pytest

from sapper import minefield
from sapper.minefield import Move, Position
from tests.minefield.pictures import position

EXAMPLE = {
    "board": [
        [3, 1, 4, 1, 5, 2],
        [6, 5, 3, 5, 2, 4],
        [2, 6, 4, 3, 3, 1],
        [1, 2, 6, 5, 4, 4],
        [5, 5, 1, 2, 6, 3],
        [4, 3, 2, 6, 1, 5],
    ],
    "frozen": [[2, 2]],
    "markers": {"south": [[4, 1]], "north": [[0, 3], [3, 1]]},
    "home": {"south": 3, "north": 1},
    "off": {"south": 0, "north": 1},
    "first": "south",
    "turn": "south",
    "dice": [2, 5],
}


def test_a_position_survives_the_round_trip():
    assert Position.from_dict(EXAMPLE).to_dict() == EXAMPLE
    assert Position.from_dict({**EXAMPLE, "goal": 2}).to_dict()["goal"] == 2
    assert Position.from_dict(MappingProxyType(EXAMPLE)).to_dict() == EXAMPLE


def test_a_move_can_be_played_as_it_was_written():
    start = Position.from_dict(EXAMPLE)
    for move in start.legal_moves():
        assert start.play(Move(*move.to_dict().values()), 1) == start.play(move, 1)


def test_each_move_is_listed_once():
    moves = Position.from_dict({**EXAMPLE, "dice": [2, 5, 5]}).legal_moves()
    assert [move.to_dict() for move in moves] == [
        {"from": "home", "to": [5, 2]},
        {"from": "home", "to": [5, 5]},
        {"from": [4, 1], "to": [3, 1]},
        {"from": [4, 1], "to": [4, 0]},
    ]


def test_a_rerolled_die_with_no_move_is_set_aside():
    start = position("...... ...... ...... ...... ...... ......", dice=[2, 2])
    assert start.play(Move("home", (5, 0)), reroll=2).dice == (2, 2)
    assert start.play(Move("home", (5, 0)), reroll=6).dice == (2,)


@pytest.mark.parametrize(
    ("picture", "move", "north"),
    [
        ("...... ...... ..N... ..S... ...... ......", ((3, 2), (2, 2)), [(0, 2)]),
        ("..#... ...... ..N... ..S... ...... ......", ((3, 2), (2, 2)), [(0, 1)]),
        (".SN... ...... ..N... ..S... ...... ......", ((3, 2), (2, 2)), [(0, 2), (0, 3)]),
        ("###### ...... ..N... ..S... ...... ......", ((3, 2), (2, 2)), []),
        (".SN... ...... ...... ...... ...... ......", ((0, 1), (0, 2)), [(0, 1)]),
        ("...... ...... ...... ...... ...... ....N.", ("home", (5, 4)), [(0, 4)]),
    ],
    ids=["same column", "lower on a tie", "nearest", "home", "into the gap left", "from home"],
)
def test_where_a_captured_marker_goes(picture, move, north):
    after = position(picture).play(Move(*move), reroll=2)
    assert (list(after.north.squares), after.north.home) == (north, 4 - len(north))


@pytest.mark.parametrize(
    ("move", "reason", "code"),
    [
        (((2, 2), (1, 2)), "frozen", "square_frozen"),
        (((2, 2), (2, 3)), "your own", "own_marker_there"),
        (((2, 2), (2, 1)), "shows 5", "no_matching_die"),
        (((2, 2), (3, 3)), "diagonally", "not_one_step"),
        (((2, 2), "off"), "far row", "not_on_far_row"),
        (((0, 0), "off"), "shows 1", "no_die_to_leave"),
        (((0, 0), (-1, 0)), "not on the board", "off_board"),
        (((4, 4), (3, 4)), "no marker on", "no_marker_there"),
        (("home", (4, 0)), "row next to it", "not_entry_row"),
    ],
)
def test_a_refusal_says_why(move, reason, code):
    with pytest.raises(ValueError, match=reason) as refusal:
        position("S..... ..#... .5SS.. ...... ....N. ......").play(Move(*move), reroll=1)
    assert refusal.value.code == code


@pytest.mark.parametrize(("goal", "winner"), [(2, "south"), (4, None)])
def test_the_short_game_ends_with_the_second_marker(goal, winner):
    picture = "S..... ...... ...... ...... ...... ......"
    start = position(picture, dice=[1, 2], goal=goal, off={"south": 1, "north": 0})
    after = start.play(Move((0, 0), "off"), reroll=2)
    assert after.winner == winner
    assert bool(after.legal_moves()) == (winner is None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": [[1] * 6] * 5}, "6 rows of 6"),
        ({"dice": [7]}, "1 to 6"),
        ({"dice": [1] * 4}, "at most 3"),
        ({"dice": ["1"]}, "dice.0"),
        ({"frozen": [object()]}, "object .* plain lists"),
        ({"turn": "east"}, "turn"),
        ({"home": {"south": 4, "north": 1}}, "add up to 4"),
        ({"home": {"south": 3}}, "both south and north"),
        ({"frozen": [[6, 0]]}, "not on the board"),
        ({"markers": {"south": [[3, 1]], "north": [[0, 3], [3, 1]]}}, "share"),
    ],
)
def test_a_bad_position_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        Position.from_dict({**EXAMPLE, **change})


@pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])
def test_the_computer_takes_a_win_and_passes_with_no_move(level):
    picture = "S..... ...... ...... ...... ...... ......"
    off = {"south": 3, "north": 0}
    assert minefield.choose_move(position(picture, [1, 2], off=off), level) == ((0, 0), "off")
    assert minefield.choose_move(position(picture, [6], off=off), level) is None
