from random import Random

import numpy as np
import pytest

from sapper.arena import Terms, measure, replay
from sapper.core.grid import Grid, find
from sapper.flags import Game, Move, rules
from sapper.flags.arena import prepare
from sapper.flags.events import Options, command_for
from tests.support.play import Play

EVERY_MOVE = [Move(*square, bomb) for bomb in (False, True) for square in Grid(16, 16)]


def first_covered(rows, *_):
    return Move(*find(rows, "H")[0])


def after(moves, seed=1):
    game = Game(seed=seed)
    for _ in range(moves):
        game.play(game.ask(first_covered))
    return game


def ending(game):
    return game.play_out(first_covered, first_covered), game.rows


def accepts(game, move):
    try:
        game.copy().play(move)
    except ValueError:
        return False
    return True


@pytest.mark.parametrize("seed", range(3))
def test_a_game_shows_what_the_server_s_game_shows(seed):
    game, rng = Game(seed=seed), Random(seed)
    play = Play("flags", events=rules.start(Options(), seed.to_bytes(32)))
    while not game.over:
        move = rng.choice(game.legal_moves())
        game.play(move)
        play.do(command_for(move))
        view = play.view
        assert game.rows_for(0) == tuple(line.replace("*", "H") for line in view["rows"])
        assert (game.mover, game.winner) == (view["mover"], view["winner"])
        assert ([*game.scores], [*game.bombs]) == (view["scores"], view["bombs"])
        assert len(find(game.rows, "A")) == game.scores[game.mover]
    assert game.scores[game.winner] >= 26
    assert (game.legal_moves(), game.may_bomb) == ([], False)
    with pytest.raises(ValueError, match="game is over"):
        game.play(Move(0, 0))
    with pytest.raises(ValueError, match="game is over"):
        game.ask(first_covered)


def test_the_legal_moves_are_those_that_the_rules_accept():
    games = [after(moves, seed) for moves in (0, 1, 60, 61, 80) for seed in (2, 3)]
    for game in games:
        assert game.legal_moves() == [move for move in EVERY_MOVE if accepts(game, move)]
    bombs = {sum(move.bomb for move in game.legal_moves()) for game in games}
    assert 0 in bombs
    assert bombs - {0, 256}


def test_a_seed_fixes_the_mines():
    assert ending(Game(seed=np.int64(5))) == ending(Game(seed=5)) != ending(Game(seed=-5))
    assert ending(Game()) != ending(Game())


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Move(0, 0), "already open"),
        (Move(-1, 0), "no row 0"),
        (Move(9, 9, bomb=True), "only while behind"),
        (Move(9.0, 9), "flags.Move of integers"),
        ((9, 9), r"flags.Move of integers, not \(9, 9\)"),
        (None, "flags.Move"),
    ],
)
def test_a_refused_move_changes_nothing(move, words):
    game = after(1)
    with pytest.raises(ValueError, match=words):
        game.play(move)
    assert ending(game) == ending(after(1))


def test_numpy_integers_open_the_same_square():
    game, twin = Game(seed=1), Game(seed=1)
    game.play(Move(np.int8(15), np.int8(15)))
    twin.play(Move(15, 15))
    assert game.rows == twin.rows


def test_a_copy_has_the_same_future_and_leaves_the_game_alone():
    game = after(20)
    finished = ending(game.copy())
    assert game.rows == after(20).rows
    assert ending(game) == finished


@pytest.mark.parametrize("moves", [0, 40])
def test_a_seeded_copy_depends_only_on_what_is_seen(moves):
    game = after(moves)
    twin = game.copy(seed=1)
    assert str(twin) == str(game)
    fitting = "".join(twin._state.layout.rows)
    pairs = zip("".join(game.rows), fitting, strict=True)
    assert all(seen in ("HAB" if true == "*" else "H" + true) for seen, true in pairs)
    assert fitting.count("*") == 51
    assert ending(twin.copy(seed=2)) == ending(game.copy(seed=2)) != ending(game.copy(seed=3))
    assert ending(twin) != ending(game)


def test_each_function_plays_its_own_seat():
    game, asked = Game(seed=1), set()

    def player(seat):
        return lambda rows, *_: asked.add((seat, game.mover)) or first_covered(rows)

    assert game.play_out(player(0), player(1)) == game.winner
    assert asked == {(0, 0), (1, 1)}


def test_a_game_draws_itself_as_the_mover_sees_it():
    game = Game(seed=1)
    game.play(Move(*min(game._state.layout.mines)))
    game.play(Move(*find(game._state.layout.rows, "1")[0]))
    game.play(Move(8, 8, bomb=True))
    lines = str(game).splitlines()
    assert lines[:3] == [
        "Seat 0 to move",
        "A is seat 0: 1 found, bomb unspent",
        f"B is seat 1: {game.scores[1]} found, bomb spent",
    ]
    assert tuple("".join(line.split()[1:]) for line in lines[4:]) == game.rows
    assert game._repr_html_().count("<td") == 256
    winner, _ = ending(game)
    assert repr(game).endswith(f"seat {winner} won>")


def test_the_arena_s_seeds_keep_their_games():
    play = prepare(Terms(("easy", "easy")))
    won = [play(number, 3 ** (number * 10)) for number in range(16)]
    assert "".join(str(int(each)) for each in won) == "1111100101100000"


def test_a_recorded_game_is_played_again_move_by_move():
    terms = Terms((first_covered, "easy"))
    for record in measure("flags", terms, 2, records=True).records:
        games = replay("flags", terms, record)
        assert [len(game._state.moves) for game in games] == [*range(len(games))]
        assert (games[-1].winner == (record.number - 1) % 2) == record.won
        assert ending(games[0]) == ending(Game(seed=record.seed))
