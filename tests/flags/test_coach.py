from dataclasses import replace
from functools import partial
from random import Random

import pytest

from sapper.core.codec import MalformedError
from sapper.core.game import IllegalMoveError
from sapper.flags import coach
from sapper.flags.bot.player import STRATEGIES, choose_with
from sapper.flags.events import Bomb, Open, command_for
from sapper.flags.observation import Observation
from sapper.flags.play_on import play_on
from sapper.flags.position import Move
from sapper.flags.review import rate_position, review
from sapper.flags.trial import position_for
from tests.flags.fields import MINES, played
from tests.support.play import Play

FLOOD = Open((9, 3))
"""It opens the lower half of the field, which proves the fifth row to be mines."""


@pytest.fixture(scope="module", autouse=True)
def compiled():
    coach.warm_up()


def resigned(play, seat):
    play.record(play.rules.forfeit(play.state, seat))
    return review(play.observation)


def assert_adds_up(answer):
    reached = answer["start"] + answer["luck"] - answer["lost"][0] + answer["lost"][1]
    assert reached == pytest.approx((answer["forfeit"] or answer["end"])["chance"])


def test_a_hint_takes_a_proved_mine_and_names_the_number_that_proves_it():
    hint = coach.hint(played(FLOOD).observation)
    assert hint["move"] == {"row": 4, "col": 0, "bomb": False}
    assert hint["words"] == (
        "Take the mine at row 5, column 1. "
        "The 2 at row 6, column 1 needs every covered square around it."
    )


def test_a_hint_drops_the_bomb_that_wins():
    hint = coach.hint(Observation(("HHHHH", "AABHH"), 7, 1, (True, True)))
    assert hint["move"]["bomb"]
    assert hint["corners"] == ((0, 0), (1, 4))
    assert "4.0 mines on average" in hint["words"]


def test_the_chances_are_those_of_the_open_board():
    answer = coach.chances(played(Open((0, 0))).observation)
    assert answer["chances"][0][:2] == [1, pytest.approx(50 / 255)]
    assert sum(map(sum, answer["chances"])) == pytest.approx(51)


def test_the_winning_chance_is_blue_s_whoever_moves():
    blue = played(*map(Open, MINES[:12])).observation
    amber = replace(blue, rows=tuple(line.replace("A", "B") for line in blue.rows), mover=1)
    assert coach.chances(blue)["winning"] > 0.8
    assert coach.chances(amber)["winning"] == pytest.approx(1 - coach.chances(blue)["winning"])


def test_a_miss_gives_the_opponent_the_proved_mine_that_decides():
    rating = rate_position(Observation(("1HHAHB",), 3, 0, (False, False)))
    assert (rating.best.chance, rating.rate(Move(0, 4)).chance) == (1, 0)


@pytest.mark.parametrize(
    ("commands", "mistake"),
    [
        ([FLOOD, Open((1, 1))], "missed_mine"),
        ([Open((0, 0)), Open((1, 5)), Bomb((15, 15))], "wasted_bomb"),
    ],
)
def test_a_review_names_the_mistake(commands, mistake):
    answer = resigned(played(*commands), 0)
    assert answer["steps"][-1]["mistake"] == mistake
    assert answer["worst"][1] == [len(commands) - 1]


@pytest.mark.parametrize("commands", [[], [FLOOD]])
def test_a_resignation_is_neither_luck_nor_a_move(commands):
    play = played(*commands)
    before = coach.chances(play.observation)["winning"]
    answer = resigned(play, 1)
    assert len(answer["steps"]) == len(commands)
    assert (answer["forfeit"], answer["end"]["chance"]) == ({"seat": 1, "chance": before}, 1)
    assert_adds_up(answer)


def test_a_game_that_was_played_on_is_reviewed_from_where_it_began():
    source = played(FLOOD, Open((1, 1)), Open((4, 0)))
    assert resigned(source, 0)["worst"][1] == [1]
    play = Play("flags", events=play_on(source.state, 2, b"new"))
    start = play.state.rows
    play.do(Open((4, 1)))
    answer = resigned(play, 0)
    assert [step["table"]["rows"] for step in answer["steps"]] == [start]
    assert (answer["worst"][1], answer["lost"][1]) == ([], 0)
    assert_adds_up(answer)

    assert position_for(play.observation, 0, Move(4, 2)).rows == start
    again = Play("flags", events=play_on(play.state, 0, b"newer"))
    assert (again.state.rows, again.state.inherited) == (start, 2)
    for step in (-1, 1):
        with pytest.raises(MalformedError):
            position_for(play.observation, step, Move(4, 2))
        with pytest.raises(IllegalMoveError):
            play_on(play.state, step, b"newer")


def test_a_whole_game_adds_up_and_its_review_agrees_with_the_hints():
    play, player = Play("flags"), partial(choose_with, STRATEGIES["easy"], Random(1))
    seen = []
    while not play.result:
        seen.append(play.observation)
        play.do(command_for(player(*play.observation.player_arguments)))
    answer = review(play.observation)
    steps = answer["steps"]
    assert [step["table"]["rows"] for step in steps] == [each.rows for each in seen]
    assert [step["best"]["move"] for step in steps] == [coach.hint(each)["move"] for each in seen]
    assert all(0 <= step["loss"] <= 1 for step in steps)
    assert answer["forfeit"] is None
    assert_adds_up(answer)
    handed_over = [at for at, step in enumerate(steps) if step["mistake"] == "gave_mines"]
    assert handed_over
    assert all(steps[at + 1]["best"]["mines"] == 1 for at in handed_over)


def test_each_kind_of_advice_has_its_time():
    running, over = played().observation, played(*map(Open, MINES[:26])).observation
    for kind, observation in (("hint", over), ("chances", over), ("review", running)):
        with pytest.raises(IllegalMoveError):
            coach.ADVICE[kind].admit(observation)
