"""Players that are given as functions."""

import random
import threading
from random import choice

import numpy as np
import pytest
from numpy.random import randint

from sapper import flags
from sapper.arena import ArenaError, Terms, measure, replay
from sapper.core.grid import find


def test_a_lambda_plays_the_same_games_in_other_processes():
    terms = Terms((lambda rows, mines: [choice(find(rows, "H")[: randint(1, 4)])],), "3x2/1")
    here, there = (measure("minesweeper", terms, 60, jobs=jobs, records=True) for jobs in (1, 2))
    assert here.records == there.records
    assert 0 < here.wins < 60


def test_a_function_stays_in_this_process_unless_asked_and_then_must_be_picklable():
    lock, calls = threading.Lock(), []

    def player(rows, mines):
        with lock:
            calls.append(rows)
        return np.argwhere(np.array([list(line) for line in rows]) == "H")[:1]

    terms = Terms((player,), "2x2/3")
    assert measure("minesweeper", terms, 5).wins == len(calls) == 5
    with pytest.raises(ArenaError, match="use jobs=1: TypeError: cannot pickle"):
        measure("minesweeper", terms, 5, jobs=2)


def test_two_lambdas_are_two_players():
    seen = set()
    players = tuple(
        lambda rows, *_, end=end: seen.add(end) or flags.Move(*find(rows, "H")[end])
        for end in (0, -1)
    )
    measure("flags", Terms(players), 1)
    assert seen == {0, -1}


def test_a_run_leaves_the_callers_random_numbers_alone():
    def draws_after(games):
        random.seed(1)
        np.random.seed(1)
        if games:
            measure("minesweeper", Terms((lambda rows, _: find(rows, "H")[:1],), "2x2/1"), games)
        return random.random(), np.random.random()

    assert draws_after(2) == draws_after(0)


@pytest.mark.parametrize(
    ("terms", "cause"),
    [(print, "in Terms"), (Terms(print), "as a tuple"), (Terms((3,)), "not int")],
)
def test_a_misplaced_player_is_refused(terms, cause):
    with pytest.raises(ArenaError, match=cause):
        measure("minesweeper", terms, 1)


@pytest.mark.parametrize(
    ("game", "size", "games", "cause"),
    [
        (np, None, 1, "The arena plays"),
        ("minefield", 2, 1, "as text"),
        ("flags", None, 1e2, "whole"),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused(game, size, games, cause):
    with pytest.raises(ArenaError, match=cause):
        measure(game, Terms(("easy", "easy"), size), games)


def test_a_minefield_player_and_the_count_of_games_may_come_from_numpy():
    def first(position):
        return position.legal_moves()[0]

    def in_arrays(position):
        move = first(position)
        return move._make(place if isinstance(place, str) else np.array(place) for place in move)

    def last_position(player):
        terms = Terms((player, "forward"), "short")
        [record] = measure("minefield", terms, np.int8(1), records=True).records
        return replay("minefield", terms, record)[-1].position

    assert last_position(in_arrays) == last_position(first)
