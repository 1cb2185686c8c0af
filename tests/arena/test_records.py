"""Records of games, their replays, and comparisons on the same seeds."""

import math
import random

import pytest

from sapper import minesweeper
from sapper.arena import ArenaError, Comparison, Score, Terms, compare, measure, replay
from sapper.core.grid import find


def scatter(rows, mines):
    return random.sample(find(rows, "H"), 2)


def comparison(games, gained, lost):
    return Comparison(Score(games, gained), Score(games, lost), gained, lost)


@pytest.mark.parametrize(("size", "opening", "wins"), [("3x3/1", False, 99), ("4x4/2", True, 41)])
def test_released_seeds_keep_their_results(size, opening, wins):
    assert measure("minesweeper", Terms((scatter,), size, opening), 200, seed=3).wins == wins


@pytest.mark.parametrize("opening", [False, True])
def test_the_compiled_expert_ends_each_game_as_its_replay_does(opening):
    terms = Terms(("expert",), "8x8/16", opening)
    score = measure("minesweeper", terms, 30, jobs=1, records=True)
    assert 0 < score.wins == sum(record.won for record in score.records) < 30
    for record in score.records:
        assert replay("minesweeper", terms, record)[-1].status == ("won" if record.won else "lost")


def test_a_lost_game_is_played_again_move_by_move_and_from_its_seed():
    moves = []

    def player(rows, mines):
        moves.append(random.choice(find(rows, "H")))
        return moves[-1:]

    terms = Terms((player,), "9x9/10")
    record = measure("minesweeper", terms, 3, records=True).records[-1]
    played, moves[:] = moves[:], []
    steps = replay("minesweeper", terms, record)
    assert (record.number, record.won, moves) == (3, False, played[-len(moves) :])
    game = minesweeper.Game("9x9/10", seed=record.seed)
    for move, step in zip(moves, steps[:-1], strict=True):
        assert step.rows == game.rows
        game.open(move)
    assert (game.status, game.rows) == ("lost", steps[-1].rows)
    with pytest.raises(ArenaError, match="one of the records"):
        replay("minesweeper", terms, record.seed)


def test_a_comparison_pairs_the_games_of_two_measurements():
    ends = [lambda rows, mines, end=end: [find(rows, "H")[end]] for end in (0, -1)]
    both = compare("minesweeper", Terms(ends[:1], "3x3/1"), ends[1], 100, seed=2, records=True)
    first, second = (
        measure("minesweeper", Terms((end,), "3x3/1"), 100, seed=2, records=True) for end in ends
    )
    assert (both.first.records, both.second.records) == (first.records, second.records)
    pairs = [(a.won, b.won) for a, b in zip(first.records, second.records, strict=True)]
    assert both.only_first == pairs.count((True, False)) > 0
    assert both.only_second == pairs.count((False, True)) > 0
    assert both.difference == pytest.approx(first.rate - second.rate)


def test_the_interval_of_a_difference_meets_wilsons_at_the_extremes():
    rare = Score(50, 0).interval[1]
    assert comparison(50, 0, 0).interval == pytest.approx((-rare, rare))
    assert comparison(50, 50, 0).interval == pytest.approx((1 - 2 * rare, 1))


@pytest.mark.parametrize(("gain", "loss"), [(0.3, 0.1), (0.15, 0.4), (0.2, 0.2)])
def test_the_interval_holds_the_true_difference_95_times_in_100(gain, loss):
    games, covered = 40, 0
    for gained in range(games + 1):
        for lost in range(games + 1 - gained):
            low, high = comparison(games, gained, lost).interval
            ways = math.comb(games, gained) * math.comb(games - gained, lost)
            chance = gain**gained * loss**lost * (1 - gain - loss) ** (games - gained - lost)
            covered += ways * chance * (low <= gain - loss <= high)
    assert covered == pytest.approx(0.95, abs=0.01)


@pytest.mark.parametrize(
    ("game", "terms", "seats"),
    [
        ("minefield", Terms(("easy", "easy"), "short"), ("south", "north")),
        ("flags", Terms(("easy", "easy")), (0, 1)),
    ],
)
def test_a_replay_of_two_seats_has_the_records_winner(game, terms, seats):
    score = measure(game, terms, 6, jobs=1, records=True)
    assert 0 < score.wins < 6
    for record in score.records:
        first, *_, last = replay(game, terms, record)
        assert first.winner is None
        assert last.winner == seats[(record.number + record.won) % 2]
