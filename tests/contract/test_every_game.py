"""What the room layer relies on, for every game in the catalogue."""

import json
import random
import subprocess
import sys
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.catalog import GAMES
from sapper.core.codec import encode
from sapper.core.game import IllegalMoveError
from tests.support.play import Play
from tests.support.wander import WANDERERS, wander

every_game = pytest.mark.parametrize("game", GAMES)
seeds = st.integers(0, 2**32).map(random.Random)


@every_game
@settings(max_examples=10)
@given(dice=seeds)
def test_a_stored_log_replays_to_the_same_state(game, dice):
    *_, play = wander(game, dice, 120)
    stored = json.loads(json.dumps([encode(event) for event in play.events]))
    events = [play.listing.events.decode(event) for event in stored]
    assert events == play.events
    assert Play(game, events=events).state == play.state


@every_game
@settings(max_examples=8)
@given(dice=seeds)
def test_the_secret_is_never_shown_while_the_game_goes_on(game, dice):
    for play in wander(game, dice, 60):
        if not play.result:
            seen = json.dumps([play.view, play.rules.view(play.state, None), play.shown[-12:]])
            assert play.events[0].secret not in seen


@every_game
def test_applying_the_first_event_to_the_state_that_it_began_shows_nothing_new(game):
    play = Play(game)
    begun = play.rules.begin(play.events[0])
    state = reduce(play.rules.apply, play.events, begun)
    assert play.rules.view(state, 0) == play.rules.view(play.state, 0)


@every_game
def test_the_same_secret_and_commands_give_the_same_game(game):
    *_, one = wander(game, random.Random(1), 80)
    *_, same = wander(game, random.Random(1), 80)
    *_, other = wander(game, random.Random(2), 80)
    assert one.events == same.events != other.events


@every_game
def test_a_game_waits_until_it_has_a_result_and_then_takes_no_move(game):
    dice = random.Random(3)
    for play in wander(game, dice, 5000):
        assert (play.rules.waiting(play.state) is None) == (play.result is not None)
    assert play.result
    with pytest.raises(IllegalMoveError, match="over"):
        play.do(WANDERERS[game][0](play.view, dice))
    assert Play(game, events=play.rules.again(play.state, b"new")).result is None


def test_importing_the_games_loads_no_compiler_and_no_server():
    program = "import sys, sapper.catalog; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numba", "fastapi", "sqlalchemy"} & set(loaded)
