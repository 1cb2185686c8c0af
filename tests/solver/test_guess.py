from collections import defaultdict
from functools import cache

import pytest

from sapper.core.grid import find, tally
from sapper.minesweeper import Game, choose_moves, generate, probabilities
from sapper.solver.analysis import analyse
from sapper.solver.selfplay import wins
from tests.solver.positions import fitting_layouts


def layouts_won(rows, layouts):
    """For each covered square, the most layouts that can be won by starting there."""
    covered = find(rows, "H")

    def after(survivors, square):
        parts = defaultdict(list)
        for truth in survivors:
            parts[truth[square[0]][square[1]]].append(truth)
        parts.pop("*", None)
        return [tuple(part) for part in parts.values()]

    @cache
    def best(survivors):
        splits = [after(survivors, square) for square in covered]
        return max([1] + [sum(map(best, parts)) for parts in splits if parts != [survivors]])

    everything = tuple(layout.rows for layout in layouts)
    return {square: sum(map(best, after(everything, square))) for square in covered}


def turns(game):
    """Plays to the end with `choose_moves`, and yields each position with the moves made in it."""
    while not game.over:
        rows = game.rows
        moves = choose_moves(rows, game.mines)
        for move in moves:
            if not game.over:
                game.open(move)
        yield rows, moves


@pytest.mark.parametrize("size", [(4, 3, 3), (3, 3, 4), (6, 2, 3), (4, 3, 5)])
def test_an_endgame_is_played_perfectly(size):
    guesses = set()
    for seed in range(40):
        game = Game("{}x{}/{}".format(*size), seed=seed)
        game.open((0, 0))
        for rows, moves in turns(game):
            if not analyse(rows, size[2]).safe and tally(rows, "H") < 12:
                guesses.add((rows, *moves))
    assert len(guesses) > 5
    for rows, move in guesses:
        won = layouts_won(rows, fitting_layouts(rows, size[2]))
        assert won[move] == max(won.values()), rows


def on_a_large_board(corner):
    """Too many layouts for an exact search."""
    return [line.ljust(20, "H") for line in [*corner, *[""] * (16 - len(corner))]]


def test_a_50_50_that_nothing_can_settle_is_taken_before_a_safer_guess():
    rows = on_a_large_board(["HH*", "36*", "***"])
    assert min(filter(None, probabilities(rows, 30)[15])) < 0.2
    assert choose_moves(rows, 30) in ([(0, 0)], [(0, 1)])


def test_it_starts_in_a_corner_and_stops_when_the_game_is_won():
    assert choose_moves(["H" * 9] * 9, 10) == [(0, 0)]
    assert choose_moves(["1H", "11"], 1) == []


def play_through_the_public_function(size, seed):
    game = Game("{}x{}/{}".format(*size), seed=seed)
    *_, (rows, moves) = turns(game)
    if game.status == "lost":
        [(row, col)] = moves
        assert probabilities(rows, game.mines)[row][col] > 0
    return game.status == "won"


@pytest.mark.parametrize("size", [(30, 16, 99), (9, 9, 20), (5, 5, 24), (2, 2, 1)])
def test_the_arena_s_fast_path_is_the_same_player(size):
    layouts = [generate(*size, first=(0, 0), seed=seed) for seed in range(60)]
    fast = [wins(layout, (0, 0)) for layout in layouts]
    assert fast == [play_through_the_public_function(size, seed) for seed in range(60)]


def test_it_wins_about_two_expert_games_in_five():
    won = sum(wins(generate(30, 16, 99, (0, 0), seed=seed), (0, 0)) for seed in range(1000))
    assert 370 < won < 460
