"""The coach. Nothing here depends on the exact values of the network."""

import pickle
from random import Random

import pytest

from sapper.core.game import IllegalMoveError
from sapper.minefield import events as ev
from sapper.minefield.coach import ADVICE
from sapper.minefield.position import OTHER, SIDES
from tests.support.play import Play

SECRET = bytes(range(32))


def ask(kind, play):
    ADVICE[kind].admit(play.observation)
    return ADVICE[kind].give(play.observation)


def obedient(play):
    move = ask("hint", play)["choices"][0]["move"]
    return ev.Step(**move) if move else ev.EndTurn()


def finished(seed, goal=2):
    """South follows every hint, and north plays at random. Also returns each view and choice."""
    play, dice, seen = Play("minefield", bytes([seed]) + SECRET[1:], goal=goal), Random(seed), []
    while not play.result:
        view = play.view
        steps = [ev.Step(move["origin"], move["target"]) for move in view["moves"]]
        south = view["position"]["turn"] == "south"
        seen.append((view, obedient(play) if south else dice.choice([*steps, ev.EndTurn()])))
        play.do(seen[-1][1])
    return play, seen


@pytest.mark.parametrize(("seed", "goal"), [(1, 2), (2, 2), (3, 4)])
def test_a_review_retraces_the_game_and_its_sum_comes_out(seed, goal):
    play, seen = finished(seed, goal)
    review = ask("review", play)
    *choices, end = review["steps"]
    for step, (view, command) in zip(choices, seen, strict=True):
        assert step["table"].items() <= view.items()
        assert step["told"] == len(view["log"])
        move = step["played"]["move"]
        assert (ev.Step(**move) if move else ev.EndTurn()) == command

    assert end["chance"] == (play.view["winner"] == "south")
    assert review["forfeit"] is None
    skill = review["lost"]["north"] - review["lost"]["south"]
    assert review["luck"] + skill == pytest.approx(end["chance"] - choices[0]["chance"])

    assert (review["lost"]["south"], review["worst"]["south"]) == (0, [])
    losses = sorted((step["loss"] for step in choices if step["side"] == "north"), reverse=True)
    worst = [choices[at]["loss"] for at in review["worst"]["north"]]
    assert bool(worst) == bool(losses)  # With seed 2, south wins before north has a choice.
    assert worst == losses[: len(worst)]


@pytest.mark.parametrize("loser", SIDES)
@pytest.mark.parametrize("turns", [0, 3])
def test_the_chance_given_up_by_a_forfeit_is_not_luck(loser, turns):
    play = Play("minefield", SECRET)
    for _ in range(turns):
        play.do(ev.EndTurn())
    chance = ask("chance", play)["chance"]
    play.record([ev.Won(OTHER[loser])])
    review = ask("review", play)
    assert review["forfeit"] == {"side": loser, "chance": pytest.approx(chance)}
    start = review["steps"][0]["chance"] if turns else chance
    skill = review["lost"]["north"] - review["lost"]["south"]
    assert start + review["luck"] + skill == pytest.approx(chance)


def test_a_forfeit_before_the_board_is_rolled_gives_up_no_known_chance():
    play = Play("minefield", stirs=2)
    play.record([ev.Won("north")])
    review = ask("review", play)
    assert (review["forfeit"], review["luck"]) == ({"side": "south", "chance": None}, 0)


def test_a_hint_ranks_every_choice_for_whichever_side_moves():
    play = Play("minefield", SECRET)
    for side in SIDES:
        assert play.view["position"]["turn"] == side
        choices = ask("hint", play)["choices"]
        chances = [choice["chance"] for choice in choices]
        assert len(choices) == len(play.view["moves"]) + 1
        assert chances == sorted(chances, reverse=side == "south")
        assert ask("chance", play) == {"turn": play.view["turn"], "chance": chances[0]}
        play.do(ev.EndTurn())


def test_no_worker_is_sent_the_seed_even_once_it_is_revealed():
    play = finished(0)[0]
    assert play.view["seed"] == SECRET.hex()
    sent = pickle.dumps([Play("minefield", SECRET).observation, play.observation])
    assert SECRET not in sent
    assert SECRET.hex().encode() not in sent


def test_advice_out_of_its_time_is_refused():
    with pytest.raises(IllegalMoveError, match="still being played"):
        ask("review", Play("minefield"))
    for kind in ("hint", "chance"):
        with pytest.raises(IllegalMoveError, match="is over"):
            ask(kind, finished(1)[0])
        with pytest.raises(IllegalMoveError, match="not been rolled"):
            ask(kind, Play("minefield", stirs=1))
