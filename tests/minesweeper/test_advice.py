import json

import pytest

from sapper.core.game import IllegalMoveError
from sapper.core.grid import find
from sapper.minesweeper import events as ev
from sapper.minesweeper.advice import ADVICE
from sapper.solver import analysis
from sapper.solver.errors import TooHardError
from tests.support.play import Play

LOGIC = "..... ..... ...*. ..*.. ....*"
COIN = "..* ..."


def played(picture, *commands, undo=True):
    rows = picture.split()
    mines = tuple(find(rows, "*"))
    started = ev.Started(len(rows[0]), len(rows), len(mines), "safe", undo, "00")
    play = Play("minesweeper", events=[started, ev.Dealt(mines, (0, 0))])
    for command in (ev.Open((0, 0)), *commands):
        play.do(command)
    return play


def ask(kind, play):
    ADVICE[kind].admit(play.observation)
    return json.loads(json.dumps(ADVICE[kind].give(play.observation)))


@pytest.fixture
def too_hard(monkeypatch):
    def refuse(rows, mines):
        raise TooHardError

    monkeypatch.setattr(analysis, "analyse", refuse)


@pytest.mark.player_check
def test_a_hint_says_where_to_look_before_it_names_the_move():
    where, why = ask("hint", played(LOGIC))["steps"]
    assert list(where["lights"]) == ["area"]
    assert why["lights"]["safe"] == [[2, 4]]
    assert [2, 4] in where["lights"]["area"]
    assert "Ringed: row 3, column 5. A is row" in why["spoken"]


@pytest.mark.player_check
def test_a_hint_explains_an_ending_that_only_the_total_settles():
    _, why = ask("hint", played("..*. ...."))["steps"]
    assert "Count the mines" in why["words"]
    assert why["lights"]["safe"] == [[0, 3], [1, 3]]


@pytest.mark.player_check
def test_a_hint_points_out_a_wrong_flag():
    _, why = ask("hint", played(LOGIC, ev.Mark((4, 2), "F")))["steps"]
    assert [4, 2] in why["lights"]["safe"]
    assert "Your flag there is wrong" in why["words"]


@pytest.mark.player_check
def test_with_nothing_safe_a_hint_offers_a_guess_and_its_odds():
    first, second = ask("hint", played(COIN))["steps"]
    assert "have to guess" in first["words"]
    assert "50% risk" in second["words"]
    assert second["lights"]["guess"] in ([[0, 2]], [[1, 2]])


def test_a_mine_that_was_hit_and_taken_back_is_known():
    play = played(COIN, ev.Open((0, 2)), ev.Undo())
    assert ask("hint", play)["steps"][1]["lights"]["safe"] == [[1, 2]]
    assert ask("chances", play)["mines"] == [[0, 2]]
    play.do(ev.Open((0, 2)))
    assert ask("verdict", play)["kind"] == "mistake"


@pytest.mark.parametrize("undo", [True, False])
@pytest.mark.player_check
def test_the_verdict_tells_a_forced_guess_from_a_mistake(undo):
    forced = ask("verdict", played(COIN, ev.Open((0, 2)), undo=undo))
    assert forced["kind"] == "forced"
    assert "forced guess, 50%" in forced["words"]
    play = played(LOGIC, ev.Open((2, 3)), undo=undo)
    words = "Avoidable: there was a provably safe square."
    assert ask("verdict", play) == {
        "kind": "mistake",
        "words": words,
        "more": True,
        "pattern": "full",
        "lesson": "full",
    }
    assert ask("better_move", play)["steps"][0]["lights"]["safe"] == [[2, 4]]
    assert ADVICE["better_move"].admit(play.observation) == (ev.AskHelp() if undo else None)


def test_a_poor_guess_is_set_beside_the_best():
    words = ask("verdict", played(".*... ..... ..... ..... ....*", ev.Open((0, 1))))["words"]
    assert words == "A forced guess, 33% risk. The best guess had 5% risk."


@pytest.mark.parametrize("picture", ["..* ...", "... ..*"])
def test_an_equal_guess_is_not_offered_as_a_better_one(picture):
    [mine] = find(picture.split(), "*")
    verdict = ask("verdict", played(picture, ev.Open(mine)))
    assert (verdict["kind"], verdict["more"]) == ("forced", False)
    assert verdict["words"].count("%") == 1


def test_the_safest_square_is_offered_if_the_solvers_guess_is_no_safer(monkeypatch):
    monkeypatch.setattr(analysis, "best_moves", lambda rows, mines: [(1, 0)])
    play = played(".*... ..... ..... ..... ....*", ev.Open((0, 1)))
    assert ask("verdict", play)["words"].endswith("33% risk. The safest guess had 5% risk.")
    assert ask("better_move", play)["steps"][0]["lights"]["guess"] != [[1, 0]]


def test_the_ringed_start_outlasts_a_fatal_first_click():
    old = played(LOGIC, ev.Abandon())
    play = Play("minesweeper", events=old.rules.again(old.state, b"new"))
    play.do(ev.Open((2, 3)))
    play.do(ev.Undo())
    assert play.view["start_at"] == (0, 0)
    assert [step["lights"] for step in ask("hint", play)["steps"]] == [{"safe": [[0, 0]]}]
    chances = ask("chances", play)
    assert (chances["safe"], chances["mines"]) == ([[0, 0]], [[2, 3]])
    assert chances["chances"][0][:2] == [0, pytest.approx(2 / 23)]
    play.do(ev.Open((1, 2)))
    assert play.view["start_at"] is None


def test_opening_a_proved_mine_is_a_mistake_even_with_nothing_safe():
    play = played(".*.. **.. .... ...*", ev.Open((0, 1)))
    assert "Avoidable: that square was provably a mine" in ask("verdict", play)["words"]


def test_a_chord_is_judged_on_the_board_before_it():
    play = played(LOGIC, ev.Mark((2, 4), "F"), ev.Chord((1, 3)))
    assert "chord trusted a wrong flag" in ask("verdict", play)["words"]
    assert "flag there is wrong" in ask("better_move", play)["steps"][0]["words"]


@pytest.mark.usefixtures("too_hard")
def test_a_position_too_hard_to_count_falls_back_on_simple_steps():
    partly = ask("chances", played(LOGIC))
    assert [2, 4] in partly["safe"]
    assert [2, 3] in partly["mines"]
    assert "too tangled" in partly["note"]
    assert ask("hint", played(LOGIC))["steps"][1]["lights"]["safe"] == [[2, 4]]
    assert "too tangled" in ask("hint", played(COIN))["steps"][0]["words"]
    assert ask("verdict", played(COIN, ev.Open((0, 2))))["kind"] == "unknown"


@pytest.mark.parametrize("kind", ADVICE)
def test_a_paused_game_gets_no_advice_and_shows_no_mine(kind):
    play = played(LOGIC, ev.Open((2, 3)), ev.Undo(), ev.Pause())
    assert not play.view["hit"]
    assert (play.observation.hit, set(play.observation.rows)) == ((), {"HHHHH"})
    with pytest.raises(IllegalMoveError):
        ask(kind, play)
