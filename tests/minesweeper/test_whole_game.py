from collections import Counter

import numpy as np
import pytest

from sapper.core.grid import Grid, find
from sapper.minesweeper import Game, choose_moves, generate, probabilities


def begun(seed=1):
    """A game with one opening, and its mines."""
    game = Game("9x9/10", seed=seed, opening=True)
    game.open((4, 4))
    assert game.status == "playing"
    return game, generate(9, 9, 10, (4, 4), opening=True, seed=seed).mines


def mines_of(game):
    """Found as a player would: by ending a copy of the game."""
    game = game.copy()
    for square in find(game.rows, "H"):
        if not game.over:
            game.open(square)
    return frozenset(find(game.rows, "*XF"))


@pytest.mark.parametrize("opening", [False, True])
def test_the_first_click_lays_the_mines_that_generate_does(opening):
    for seed in range(20):
        game = Game("7x5/12", seed=seed, opening=opening)
        assert (game.status, game.rows) == ("ready", ("HHHHHHH",) * 5)
        game.open((1, 5))
        assert mines_of(game) == generate(7, 5, 12, (1, 5), opening=opening, seed=seed).mines


def test_games_without_a_seed_differ():
    games = [Game("expert"), Game("expert")]
    for game in games:
        game.open((0, 0))
    assert mines_of(games[0]) != mines_of(games[1])


def test_opening_every_safe_square_wins_and_no_mine_shows_before():
    game, mines = begun()
    for square in Grid(9, 9):
        if square not in mines and not game.over:
            assert not find(game.rows, "*FX")
            game.open(square)
    assert (game.status, set(find(game.rows, "F"))) == ("won", mines)


def test_a_mine_loses_and_then_nothing_can_be_played():
    game, mines = begun()
    wrong = min(set(find(game.rows, "H")) - mines)
    game.flag(wrong)
    game.open(min(mines))
    assert (game.status, game.over) == ("lost", True)
    assert [find(game.rows, mark) for mark in "X*W"] == [[min(mines)], sorted(mines)[1:], [wrong]]
    for move in (game.open, game.flag, game.chord):
        with pytest.raises(ValueError, match="over"):
            move(wrong)


def test_a_flag_guards_its_square_until_it_is_lifted():
    game = Game(seed=1)
    game.flag((0, 0))
    game.open((0, 0))
    assert (game.status, game.rows[0][0]) == ("ready", "F")
    game.flag((0, 0))
    game.open((0, 0))
    assert mines_of(game) == generate(9, 9, 10, (0, 0), seed=1).mines


def test_a_chord_opens_the_rest_around_a_satisfied_number():
    game, mines = begun()
    around, safe = Grid(9, 9).around, set(find(game.rows, "H")) - mines
    number = next(at for at in find(game.rows, "123") if safe.intersection(around(at)))
    game.chord(number)
    assert safe <= set(find(game.rows, "H"))
    for mine in mines.intersection(around(number)):
        game.flag(mine)
    game.chord(number)
    assert set(find(game.rows, "H")).isdisjoint(around(number))


@pytest.mark.parametrize("move", ["open", "flag", "chord"])
@pytest.mark.parametrize("square", [(9, 0), (0, -1), (1.0, 2), "a1", 5, None, (1, 2, 3)], ids=repr)
def test_a_bad_square_is_refused_and_changes_nothing(move, square):
    game = Game(seed=1)
    with pytest.raises(ValueError, match=r"no row|whole numbers"):
        getattr(game, move)(square)
    game.open((4, 4))
    assert mines_of(game) == generate(9, 9, 10, (4, 4), seed=1).mines


def test_numpy_numbers_serve_as_seeds_and_squares():
    plain, other = Game("expert", seed=3), Game("expert", seed=np.int64(3))
    plain.open((15, 29))
    other.open(np.array([15, 29], np.int8))
    assert other.rows == plain.rows


def test_a_copy_has_the_same_future_and_leaves_the_game_alone():
    game = Game(seed=2)
    twin = game.copy()
    for one in (twin, game):
        assert one.status == "ready"
        while not one.over:
            one.open(choose_moves(one.rows, one.mines)[0])
    assert twin.rows == game.rows


def test_a_seeded_copy_draws_the_mines_by_their_exact_chances():
    game = Game("4x3/4", seed=1)
    game.open((0, 0))
    twins = [game.copy(seed=seed) for seed in range(600)]
    assert {twin.rows for twin in twins} == {game.rows}
    counts = Counter(mine for twin in twins for mine in mines_of(twin))
    shares = [[counts[row, col] / len(twins) for col in range(4)] for row in range(3)]
    assert np.allclose(shares, probabilities(game.rows, 4), atol=0.07)


def test_a_seeded_copy_depends_only_on_what_the_player_sees():
    game, mines = begun(seed=4)  # Many layouts fit this opening.
    twin = game.copy(seed=1)
    assert mines_of(twin) != mines
    assert mines_of(twin.copy(seed=2)) == mines_of(game.copy(seed=2))

    unplayed = Game(seed=4, opening=True).copy(seed=4)
    unplayed.open((4, 4))
    assert mines_of(unplayed) != mines


def test_it_draws_only_what_the_player_sees():
    game = Game("3x2/4", seed=1)
    game.open((0, 0))
    number = game.rows[0][0]
    assert str(game) == f"3x2/4, playing\n  0 1 2\n0 {number} H H\n1 H H H"
    assert game._repr_html_().count(">H</td>") == 5
