import itertools
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapper.arena import Terms, measure
from sapper.minefield import Game, Move, Position, arena, choose_move, rules
from sapper.minefield.bot import engine, features, network, simulation
from sapper.minefield.bot.encoding import decode, decode_move, encode
from sapper.minefield.bot.player import LEVELS, Strategy, move_effect
from sapper.minefield.bot.search import rank_choices
from sapper.minefield.bot.training import train
from sapper.minefield.events import EndTurn
from sapper.minefield.position import BOARD, OTHER, Team
from sapper.minefield.state import State, apply


@st.composite
def positions(draw):
    """Crowded near one edge now and then, where captures have little room."""
    chance = random.Random(draw(st.integers(0, 10**9)))
    squares = chance.choice([list(BOARD), list(BOARD)[:12], list(BOARD)[-12:]])
    chance.shuffle(squares)
    teams = []
    for side in range(2):
        off = chance.choice([0, 0, 1])
        home = chance.randint(0, 2)
        teams.append(Team(tuple(sorted(squares[4 * side :][: 4 - off - home])), home, off))
    return Position(
        tuple(tuple(chance.randint(1, 6) for _ in range(6)) for _ in range(6)),
        frozenset(chance.sample(squares, chance.randint(0, 8))),
        *teams,
        first=chance.choice(["south", "north"]),
        turn=chance.choice(["south", "north"]),
        dice=tuple(sorted(chance.choices(range(1, 7), k=chance.randint(1, 3)))),
        goal=chance.choice([2, 4]),
    )


@settings(max_examples=400)
@given(positions(), st.integers(1, 6))
def test_the_compiled_moves_are_the_real_ones(position, reroll):
    (board, markers, dice), side = encode(position), position.turn
    assert decode(board, markers, dice, side) == position
    moves = np.zeros(engine.MAX_MOVES + 1, np.int64)
    options = simulation.move_effects(board, markers, dice, moves)
    listed = moves[: len(options)].tolist()
    named = [decode_move(markers, move, side) for move in listed]
    assert sorted(named, key=str) == sorted(position.legal_moves(), key=str)
    for move, name, described in zip(listed, named, options, strict=True):
        real, after = position.play(name, reroll), engine.moved(board, markers, move)
        assert described == move_effect(position, name)
        assert engine.has_won(board, after) == (real.winner == side)
        rolled = dice - 4 ** engine.face_for(board, move) + 4 ** (reroll - 1)
        left = 0 if real.winner else engine.usable_dice(board, after, rolled, moves)
        assert decode(board, after, left, side) == replace(real, dice=tuple(sorted(real.dice)))


@settings(max_examples=200)
@given(positions(), st.binary(min_size=4, max_size=4))
def test_the_compiled_end_of_a_turn_is_the_real_one(position, secret):
    state, (board, markers, _) = State(secret, position), encode(position)
    for event in rules.decide(state, position.turn, EndTurn()):
        state = apply(state, event)
        if type(event).__name__ == "Detonated":
            face = event.face
        if type(event).__name__ == "Refilled":
            markers = engine.detonate(board, markers, face - 1, encode(state.position)[0])
        if type(event).__name__ == "Rolled":
            break
    markers = engine.switch_sides(board, markers)
    assert decode(board, markers, 0, OTHER[position.turn]) == replace(state.position, dice=())
    assert board.tolist() == encode(state.position)[0].tolist()


@given(positions(), st.integers(1, 3))
def test_each_feature_is_a_row_of_the_network(position, hand):
    board, markers, _ = encode(position)
    active, kept = np.full(2 * features.MAX_ACTIVE, -1, np.int16), 4 ** position.dice[0] // 4 * 2
    count = features.list_features(board, markers, kept, hand, active, np.zeros(25, np.int64))
    assert count <= features.MAX_ACTIVE
    assert 0 <= active[:count].min() <= active[:count].max() < features.FEATURES


@given(positions())
def test_the_network_sees_the_same_game_from_either_seat(position):
    def flip(squares):
        return tuple(sorted((5 - row, col) for row, col in squares))

    south, north = (replace(t, squares=flip(t.squares)) for t in (position.north, position.south))
    turned = Position(
        position.board[::-1],
        frozenset(flip(position.frozen)),
        south,
        north,
        OTHER[position.first],
        OTHER[position.turn],
        position.dice,
        position.goal,
    )
    chances = [[chance for _, chance in rank_choices(seen)] for seen in (position, turned)]
    assert chances[0] == pytest.approx(chances[1], abs=0.02)


@given(positions(), st.sampled_from(LEVELS))
def test_every_level_makes_a_legal_choice(position, level):
    assert choose_move(position, level) in [None, *position.legal_moves()]


def test_the_expert_takes_a_win_and_knows_it():
    board = ((2, 3, 4, 5, 6, 2),) * 6
    position = Position(board, south=Team(((0, 0),), 0, 3), north=Team((), 4, 0), dice=(1, 2, 3))
    assert rank_choices(position)[0] == (Move((0, 0), "off"), 1.0)
    assert choose_move(position, "expert") == Move((0, 0), "off")
    # `benchmarks.minefield_rollouts` finds 28.1% ± 1.4, as a last marker is easy to capture.
    stated = rank_choices(replace(position, turn="north", dice=()))[0][1]
    assert stated == pytest.approx(0.281, abs=0.03)


def test_the_expert_finishes_games_under_the_real_rules():
    for seed in (1, 2):
        game = Game(seed=seed, goal=2)
        for _ in range(3000):
            if not game.winner:
                game.play(choose_move(game.position, "expert"))
        assert game.winner


@pytest.mark.parametrize("pair", list(zip(LEVELS[1:], LEVELS, strict=False)))
def test_each_level_beats_the_one_below(pair):
    assert measure("minefield", Terms(pair), 200, jobs=1).rate > 0.55


def test_the_arena_and_a_real_game_choose_with_the_same_code(monkeypatch):
    monkeypatch.setattr(Strategy, "choose", lambda self, choices, rng: choices.move(None))
    assert choose_move(Position(((1,) * 6,) * 6, dice=(1,)), "hard") is None
    turns = itertools.islice(arena.play(("hard", "expert"), 4, seed=1), 20)
    assert {turn.markers for turn in turns} == {engine.ALL_HOME}


def test_a_user_s_function_can_enter_the_arena(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "def idle(position): return None\ndef cheat(position): return ('home', 'off')\n"
    )
    assert measure("minefield", Terms((f"{file}:idle", "forward")), 4, jobs=1).wins == 0
    assert (
        measure(
            "minefield", Terms(("sapper.minefield:choose_move", f"{file}:idle")), 2, jobs=1
        ).wins
        == 2
    )
    with pytest.raises(ValueError, match="not a legal move"):
        measure("minefield", Terms((f"{file}:cheat", "forward")), 2, jobs=1)


def test_training_is_seeded_and_resumes_where_it_stopped(tmp_path):
    whole, broken = tmp_path / "whole.npy", tmp_path / "broken.npy"
    errors = [progress.error for progress in train(whole, 400, seed=3, jobs=2)]
    assert errors[-1] < errors[0]
    next(train(broken, 400, seed=3, jobs=1))
    assert broken.read_bytes() != whole.read_bytes()
    assert [progress.games for progress in train(broken, 400, seed=3, jobs=1)] == [200, 300, 400]
    assert broken.read_bytes() == whole.read_bytes()
    with pytest.raises(ValueError, match="400 games with seed 3"):
        next(train(broken, 400, seed=4, jobs=1))


def test_the_weights_are_small_and_a_pickle_is_refused(tmp_path):
    assert network.SHIPPED.stat().st_size < 1_000_000
    np.save(tmp_path / "code.npy", np.array([print], object))
    with pytest.raises(ValueError, match="allow_pickle"):
        network.load(tmp_path / "code.npy")


def test_weights_that_are_not_numbers_are_refused(tmp_path):
    network.save(np.full(network.LENGTH, np.nan), tmp_path / "broken.npy")
    with pytest.raises(ValueError, match="does not hold"):
        network.load(tmp_path / "broken.npy")
