import copy
import pickle
from random import Random

import numpy as np
import pytest

from sapper.arena.terms import Terms, player_names
from sapper.minefield import Game, Move, arena, choose_move
from sapper.minefield.position import SIDES, ground_gained
from tests.minefield.pictures import position


def future(game, turns=12):
    """The positions that follow if both sides only end their turns."""
    return [game.play(None) or game.position for _ in range(turns)]


@pytest.mark.parametrize("goal", [2, 4])
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 2**63 + 5])
def test_the_arena_s_compiled_game_is_the_game_of_the_same_seed(seed, goal):
    game, rng = Game(seed=seed, goal=goal), Random(seed)

    def player(shown):
        assert shown == game.position
        # Mostly forward, so that the game ends.
        moves = sorted(shown.legal_moves(), key=lambda move: -ground_gained(shown, move))
        move = moves[0] if rng.random() < 0.8 else rng.choice([*moves, None])
        game.play(move)
        return move

    *_, last = arena.play(player_names(Terms((player, player))), goal, seed)
    assert game.winner == game.position.winner == SIDES[last.seat]
    assert game.position.legal_moves() == []
    with pytest.raises(ValueError, match="over"):
        game.play(None)


@pytest.mark.parametrize("number", range(4))
def test_a_watched_arena_game_shows_every_choice_and_the_end(number):
    players, seen = ("normal", "easy"), []
    won = arena.prepare(Terms(players))(number, number, lambda game: seen.append(game.position))
    turns = arena.play(players[::-1] if number % 2 else players, 4, number)
    assert seen[:-1] == [turn.position() for turn in turns if turn.dice]
    assert won == (seen[-1].winner == SIDES[number % 2])
    assert seen[-1].winner


def test_a_copy_has_the_same_future_and_leaves_the_game_alone():
    game = Game(seed=1)
    future(game, 3)
    twin, thawed = game.copy(), pickle.loads(pickle.dumps(game))
    # Long enough to use up several batches of draws.
    assert future(twin, 120) == future(game, 120) == future(thawed, 120)
    assert Game(seed=1).position != Game(seed=2).position


def test_a_seeded_copy_keeps_the_position_and_rolls_other_dice():
    game = Game(seed=1)
    assert game.copy(seed=1).position == game.position
    first, again, other = (future(game.copy(seed=seed)) for seed in (1, 1, 2))
    assert first == again
    assert other != first != future(game)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move("home", (2, 2)), "enters on the row next to it"),
        (Move((5, 0), (4, 0)), "no marker on that square"),
        (Move("home", (9, 9)), "not on the board"),
        *((junk, "A move is from") for junk in (0, (), "up", ("home", (5.0, 1)), ("off", "home"))),
    ],
)
def test_a_refused_move_changes_nothing(move, reason):
    game = Game(seed=1)
    with pytest.raises(ValueError, match=reason):
        game.play(move)
    assert game.position == Game(seed=1).position
    assert future(game) == future(Game(seed=1))


def test_a_square_may_be_a_list_or_an_array():
    game = Game(seed=1)
    move, twins = game.position.legal_moves()[0], [game.copy(), game.copy()]
    game.play(move)
    for twin, kind in zip(twins, (list, np.array), strict=True):
        twin.play(("home", kind(move.target)))
        assert repr(twin.position) == repr(game.position)


def test_a_goal_outside_the_rules_is_refused():
    with pytest.raises(ValueError, match="2 or 4 markers, not 3"):
        Game(goal=3)


DRAWN = """\
south to move: 2 5
north: 3 at Home, 0 of 4 off
south: 2 at Home, 1 of 4 off
    0  1  2  3  4  5
 0  2 N2  2  2  2  2
 1  2  2  2  2  2  6
 2  2  2 #2  2  2  2
 3  2  2  2  2  2  2
 4 S2  2  2  2  2  2
 5  2  2  2  2  2  2"""


def test_positions_and_games_draw_themselves():
    picture = ".N.... .....6 ..#... ...... S..... ......"
    shown = position(picture, dice=(2, 5), off={"south": 1, "north": 0})
    assert str(shown) == DRAWN
    assert all(f">{text}</td>" in shown._repr_html_() for text in ("N2", "S2", "#2", "6"))
    game = Game(seed=1)
    assert (str(game), game._repr_html_()) == (str(game.position), game.position._repr_html_())


def test_playing_a_shallow_copy_leaves_the_dice_of_the_original():
    game = Game(seed=1)
    twin = copy.copy(game)
    while not twin.over:
        twin.play(choose_move(twin.position))
    assert twin.winner
    assert future(game) == future(Game(seed=1))
