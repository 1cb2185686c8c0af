import json
import random

import pytest

from sapper.core.game import IllegalMoveError, Result
from sapper.core.grid import find, tally
from sapper.flags.events import Bomb, Open
from sapper.flags.listing import computer
from tests.flags.fields import MINES, played
from tests.support.play import Play
from tests.support.wander import wander

AMBER_BEHIND = (Open((0, 0)), Open((1, 0)))


def test_a_game_has_51_mines_on_16_by_16_and_a_goal_of_26():
    play = Play("flags")
    assert len(play.state.layout.mines) == 51
    assert play.view["rows"] == ("H" * 16,) * 16
    assert play.view["goal"] == 26


@pytest.mark.parametrize(
    ("square", "mark", "opened", "mover"),
    [((0, 0), "A", 1, 0), ((1, 1), "6", 1, 1), ((9, 9), "0", 172, 1)],
    ids=["mine", "number", "zero"],
)
def test_only_a_mine_gives_another_go(square, mark, opened, mover):
    view = played(Open(square)).view
    assert view["rows"][square[0]][square[1]] == mark
    assert 256 - tally(view["rows"], "H") == view["last"][0]["opened"] == opened
    assert (view["mover"], view["scores"]) == (mover, [int(mark == "A"), 0])


@pytest.mark.parametrize(
    ("aim", "corners", "found"),
    [
        ((2, 7), ((0, 5), (4, 9)), 15),
        ((0, 0), ((0, 0), (4, 4)), 14),
        ((1, 15), ((0, 11), (4, 15)), 15),
        ((15, 15), ((11, 11), (15, 15)), 3),
        ((15, 0), ((11, 0), (15, 4)), 0),
    ],
)
def test_a_bomb_opens_the_area_previewed_and_passes_the_turn(aim, corners, found):
    view = played(*AMBER_BEHIND, Bomb(aim)).view
    reach = view["reach"]["rows"][aim[0]], view["reach"]["cols"][aim[1]]
    assert view["last"][1]["corners"] == corners == tuple(zip(*reach, strict=True))
    assert (view["scores"], view["mover"], view["bombs"]) == ([1, found], 0, [True, False])


def test_zeros_under_a_bomb_spread_beyond_it():
    assert played(*AMBER_BEHIND, Bomb((15, 0))).view["rows"][6] == "0" * 16


@pytest.mark.parametrize(
    ("before", "command", "reason", "code"),
    [
        ((), Bomb((2, 2)), "only while behind, and it is 0 to 0", "bomb_not_behind"),
        ((Open((0, 0)),), Bomb((2, 2)), "only while behind, and it is 1 to 0", "bomb_not_behind"),
        ((*AMBER_BEHIND, Bomb((9, 9)), Open((1, 1))), Bomb((2, 2)), "used your bomb", "bomb_used"),
        ((Open((0, 0)), Open((9, 9))), Bomb((9, 9)), "Nothing is covered there", "nothing_to_bomb"),
        ((Open((0, 0)),), Open((0, 0)), "already open", "already_open"),
        ((), Open((16, 0)), "no row 17, column 1", "no_such_square"),
        (AMBER_BEHIND, Bomb((0, -1)), "no row 1, column 0", "no_such_square"),
    ],
)
def test_a_refusal_gives_its_reason(before, command, reason, code):
    with pytest.raises(IllegalMoveError, match=reason) as refusal:
        played(*before).do(command)
    assert refusal.value.code == code


def test_nobody_moves_out_of_turn():
    with pytest.raises(IllegalMoveError, match="not your turn"):
        played().do(Open((0, 0)), seat=1)


def test_the_26th_mine_wins_and_the_others_are_shown():
    play = played(*map(Open, MINES[:25]))
    assert play.result is None
    play.do(Open(MINES[25]))
    assert play.result == Result(0)
    assert find(play.view["rows"], "*") == MINES[26:]


def test_a_bomb_can_win():
    blue, amber = map(Open, MINES[:24]), map(Open, MINES[24:47])
    assert played(*blue, Open((1, 0)), *amber, Bomb((15, 15))).result == Result(1)


def test_a_forfeit_gives_the_game_to_the_other_seat():
    play = played()
    play.record(play.rules.forfeit(play.state, 0))
    assert play.result == Result(1)


def test_what_is_shown_does_not_depend_on_the_covered_mines():
    here = played(*AMBER_BEHIND)
    elsewhere = Play("flags", events=[*Play("flags").events, *here.events[1:]])
    assert json.dumps([here.view, here.shown]) == json.dumps([elsewhere.view, elsewhere.shown])


def test_an_observation_holds_no_unfound_mine_even_after_the_game():
    here = played(*map(Open, MINES[:26]))
    elsewhere = Play("flags", events=[*Play("flags").events, *here.events[1:]])
    assert here.view != elsewhere.view
    assert here.observation == elsewhere.observation


@pytest.mark.parametrize("seed", range(5))
def test_the_board_always_agrees_with_the_layout(seed):
    *_, play = wander("flags", random.Random(seed), 5000)
    pairs = zip("".join(play.view["rows"]), "".join(play.state.layout.rows), strict=True)
    assert all(seen in ("AB*" if true == "*" else "H" + true) for seen, true in pairs)
    assert max(play.view["scores"]) >= 26 > min(play.view["scores"])


def test_the_computer_plays_a_legal_game_from_either_seat():
    play = Play("flags")
    while not play.result:
        play.do(computer(play.observation, "normal"))
    assert play.view["scores"][play.result.winner] >= 26
