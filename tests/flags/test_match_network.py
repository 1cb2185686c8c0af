from functools import partial
from random import Random

import numpy as np
import pytest

from sapper.flags import Game, Move
from sapper.flags.bot import choices, match_features, match_training, network, search
from sapper.flags.bot.features import EVEN_FEATURES, FEATURES, fill_features, searchers_share
from sapper.flags.bot.player import STRATEGIES, choose_with
from sapper.flags.bot.rating import Rating
from sapper.flags.bot.replies import reply_sample
from sapper.solver.board import COVERED, NOWHERE

FIELD = ("H" * 16,) * 16


def root_of(rows, mines, searcher, bombs=(True, True)):
    root = choices.analyse(rows, mines, bombs, network.load(network.MATCH), Random(1))[0]
    return root._replace(score=root.score._replace(searcher=searcher))


def features_of(root):
    features = np.empty(FEATURES, np.float32)
    fill_features(root.board, root.stride, root.chances, root.score, NOWHERE, features)
    return features


def test_the_expert_counts_on_its_search_and_the_coach_on_equal_players():
    assert search.after_square(root_of(FIELD, 51, 1), 8 * 18 + 8) > 0.7
    assert search.after_square(root_of(FIELD, 51, -1), 8 * 18 + 8) < 0.3
    assert Rating(FIELD, 51, (True, True)).best.chance == pytest.approx(0.5, abs=0.05)


def test_the_expert_searches_as_the_stronger_side(monkeypatch):
    roots = []
    monkeypatch.setattr(choices, "by_search", lambda it, *_: roots.append(it) or [(1, Move(0, 0))])
    choose_with(STRATEGIES["expert"], Random(1), FIELD, 51, True, True)
    assert roots[0].score.searcher == 1
    assert roots[0].weights is network.load(network.MATCH)


def test_each_side_has_its_own_inputs_and_equal_players_have_none():
    ours, theirs, even = (
        features_of(root_of(["1HHH", "HHH2", "HAHH"], 5, searcher))[EVEN_FEATURES:]
        for searcher in (1, -1, 0)
    )
    assert not even.any()
    assert not (ours * theirs).any()
    assert ours[ours != 0].tolist() == theirs[theirs != 0].tolist() != []


def test_a_square_s_traits_show_the_mine_that_a_miss_gives_away():
    root = root_of(["1HHHHH", "H3AHHH", "AHHHHH"], 5, 1)
    worths = np.where(root.board == COVERED, 0.0, -np.inf)
    features = np.zeros(match_features.SQUARE_FEATURES, np.float32)
    match_features.fill_square_features(root.board, root.stride, root.chances, worths, features)
    # The likeliest squares are the two beside the 1, and a miss on either proves the other.
    assert features[[0, 8, 11]] == pytest.approx([2 * 0.5, 0.5, np.log1p(2) / 2])


def test_a_reply_is_valued_for_the_side_that_makes_it():
    """The last mine is on one of three squares. A miss in the middle leaves an even guess."""
    root, features = root_of(["AHHHB"], 3, 1), np.empty(FEATURES, np.float32)
    chances = {reply_sample(root, root.stride + 3, 8, features) for _ in range(20)}
    assert chances == {-1.0, 0.5}


def test_a_training_game_records_each_position_for_its_own_side(monkeypatch):
    """It starts late in a game, because the kernels for training may not be compiled."""
    game, weights = Game(seed=1), network.load(network.MATCH)
    while max(game.scores) < 20:
        game.play(game.ask(partial(choose_with, STRATEGIES["hard"], Random(1))))
    monkeypatch.setattr(match_training, "Game", lambda seed: game)
    match = match_training._Match(weights, Random(1))
    match.play(searcher_seat=1)
    sides = {(seat, np.sign(searchers_share(features))) for seat, features, *_ in match.steps}
    assert sides == {(0, -1), (1, 1)}
    assert {np.sign(searchers_share(features)) for features, _ in match.sidelines} == {-1}
    errors = [
        network.evaluate(weights, features) - chance for _, features, chance, _ in match.steps
    ]
    assert np.abs(errors).mean() < 0.03
    errors = [network.evaluate(weights, features) - chance for features, chance in match.sidelines]
    assert np.abs(errors).mean() < 0.05
