import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.core import chance
from sapper.core.game import IllegalMoveError
from sapper.minefield import Move, Position
from sapper.minefield import events as ev
from sapper.minefield.position import BOARD
from sapper.minefield.state import apply, begin
from tests.support.play import Play
from tests.support.wander import wander

games = st.integers(0, 2**32).map(lambda seed: wander("minefield", random.Random(seed), 150))
few = settings(max_examples=20)


def steps(game):
    """Each event of a finished wander, with the position before it and after it."""
    *_, play = game
    state = begin(play.events[0])
    for event in play.events[1:]:
        before, state = state, apply(state, event)
        yield before.position, event, state.position


@few
@given(games)
def test_markers_are_conserved_and_never_share_or_stand_on_a_frozen_square(game):
    for _, _, after in steps(game):
        squares = [*after.south.squares, *after.north.squares]
        assert len(squares) == len(set(squares) - after.frozen)
        for side in (after.south, after.north):
            assert len(side.squares) + side.home + side.off == 4


@few
@given(games)
def test_whoever_must_act_has_a_move_for_every_active_die(game):
    for play in game:
        position = play.state.position
        assert position.dice or play.result
        for face in position.dice:
            assert Position.from_dict({**position.to_dict(), "dice": [face]}).legal_moves()


@few
@given(games)
def test_the_detonator_clears_its_number_and_freezes_those_squares_for_one_round(game):
    for (before, event, blown), (_, following, refilled) in pairwise(steps(game)):
        if isinstance(event, ev.Detonated):
            craters = {(row, col) for row, col in BOARD if before.board[row][col] == event.face}
            assert before.turn == "north"
            assert isinstance(following, ev.Refilled)
            assert refilled.frozen == craters
            assert set(blown.south.squares) == set(before.south.squares) - craters
            assert set(blown.north.squares) == set(before.north.squares) - craters


@few
@given(games)
def test_the_table_agrees_with_position_play(game):
    for (before, event, _), (_, following, after) in pairwise(steps(game)):
        if isinstance(following, ev.Rerolled):
            played = before.play(Move(event.origin, event.target), following.face)
            assert (played.south, played.north) == (after.south, after.north)


def test_only_the_side_to_move_may_act():
    play = Play("minefield")
    with pytest.raises(IllegalMoveError, match="not your turn"):
        play.do(ev.EndTurn(), seat=1 - play.rules.waiting(play.state).seat)


def test_every_die_of_a_game_is_the_next_roll_of_its_secret():
    *_, play = wander("minefield", random.Random(5), 200)
    rolled = []
    for event in play.events:
        match event:
            case ev.Laid(board):
                rolled += [(face, 6) for line in board for face in line]
            case ev.Rolled() | ev.Refilled():
                rolled += [(face, 6) for face in event.faces]
            case ev.Rerolled() | ev.Detonated():
                rolled.append((event.face, 8 if isinstance(event, ev.Detonated) else 6))
    assert len(rolled) == play.state.rolls
    for number, (face, faces) in enumerate(rolled):
        assert face == chance.roll(play.state.secret, number, faces)


@pytest.mark.parametrize("faces", [6, 8])
def test_the_dice_are_even(faces):
    counts = Counter(chance.roll(b"secret", number, faces) for number in range(1000 * faces))
    assert sorted(counts) == list(range(1, faces + 1))
    assert all(880 < count < 1120 for count in counts.values())
