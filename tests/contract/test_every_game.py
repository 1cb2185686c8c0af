"""What the room layer relies on, for every game in the catalogue."""

import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.catalog import GAMES
from sapper.core.chance import BOT_RANDOM, commitment
from sapper.core.codec import encode
from sapper.core.game import Duel, IllegalMoveError
from tests.support.play import Play
from tests.support.wander import WANDERERS, wander

every_game = pytest.mark.parametrize("game", GAMES)
games_for_two = pytest.mark.parametrize("game", [name for name in GAMES if GAMES[name].seats == 2])
seeds = st.integers(0, 2**32).map(random.Random)


@every_game
@settings(max_examples=25)
@given(dice=seeds)
def test_a_stored_log_replays_to_every_view_that_the_game_had(game, dice):
    live = {}
    for play in wander(game, dice, 120):
        live[len(play.events)] = play.view
    stored = json.loads(json.dumps([encode(event) for event in play.events]))
    events = [play.listing.events.decode(event) for event in stored]
    assert events == play.events
    replayed = Play(game, events=events[:1])
    for count, event in enumerate(events[1:], 2):
        replayed.record([event])
        if count in live:
            assert replayed.view == live[count]
    assert replayed.state == play.state
    assert replayed.view != Play(game, events=events[:1]).view, "The events changed nothing."


def with_other_secrets(event):
    """The event with another secret, and with its mines laid along the top of the board."""
    if hasattr(event, "secret"):
        event = replace(event, secret=event.secret[::-1])
    if isinstance(getattr(event, "mines", None), tuple):
        width = 1 + max(col for _, col in event.mines)
        event = replace(event, mines=tuple(divmod(at, width) for at in range(len(event.mines))))
    return event


def all_that_leaves(play):
    rules, state, event = play.rules, play.state, play.events[-1]
    seen = repr(
        [
            (rules.view(state, seat), rules.show(state, event, seat), rules.observe(state, seat))
            for seat in (None, *range(play.listing.seats))
        ]
    )
    # A game may publish the hash of its secret, which tells nothing about it.
    secret = play.events[0].secret
    return seen.replace(commitment(bytes.fromhex(secret)), "") if len(secret) == 64 else seen


@every_game
@settings(max_examples=15)
@given(dice=seeds)
def test_two_games_that_differ_only_in_hidden_state_look_the_same(game, dice):
    *_, play = wander(game, dice, 60)
    first, *rest = play.events
    real, twin = Play(game, events=[first]), Play(game, events=[with_other_secrets(first)])
    for event in rest:
        assert real.state != twin.state
        assert all_that_leaves(real) == all_that_leaves(twin)
        real.record([event])
        twin.record([with_other_secrets(event)])
        if real.result:
            break
    assert first.secret not in repr(play.observation)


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


@games_for_two
@pytest.mark.parametrize("loser", [0, 1])
@pytest.mark.parametrize("commands", [0, 9])
def test_a_forfeit_gives_the_game_to_the_other_seat_at_once(game, loser, commands):
    *_, play = wander(game, random.Random(4), commands)
    assert isinstance(play.rules, Duel)
    assert play.result is None
    play.record(play.rules.forfeit(play.state, loser))
    assert play.result.winner == 1 - loser
    assert play.rules.waiting(play.state) is None


@games_for_two
@pytest.mark.parametrize("people", [[0], [1], [0, 1]])
def test_a_rematch_is_a_new_game_with_the_same_options(game, people):
    for options in WANDERERS[game][1]:
        play = Play(game, **options)
        play.record(play.rules.forfeit(play.state, 0))
        rematch = Play(game, events=play.rules.rematch(play.state, b"new", people))
        assert rematch.result is None
        assert rematch.state == Play(game, b"new", **options).state != Play(game, **options).state


@pytest.mark.parametrize(
    ("game", "level"), [(name, level) for name in GAMES for level in GAMES[name].levels]
)
def test_the_computer_plays_legal_moves_from_what_a_worker_is_sent(game, level):
    play, movers = Play(game, **WANDERERS[game][1][0]), set()
    BOT_RANDOM.seed(1)
    for _ in range(30):
        if turn := play.rules.waiting(play.state):
            sent = pickle.dumps(play.rules.observe(play.state, turn.seat))
            assert play.do(play.listing.computer(pickle.loads(sent), level))
            movers.add(turn.seat)
    assert movers == {0, 1}


def test_importing_the_games_loads_no_compiler_and_no_server():
    program = "import sys, sapper.catalog; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numba", "fastapi", "sqlalchemy"} & set(loaded)
