import itertools
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.arena import Terms, measure
from sapper.core.grid import Grid, find, paint, to_runs
from sapper.flags import Move, choose_move
from sapper.flags.bot import baselines, choices, network, simulation, training
from sapper.flags.bot.features import FEATURES
from sapper.flags.bot.player import LEVELS
from sapper.flags.observation import Observation
from sapper.flags.position import bomb_area
from sapper.solver import analysis
from sapper.solver.board import COVERED, SAFE
from sapper.solver.count import count
from sapper.solver.layout import Layout
from sapper.solver.sample import draw_layout, seed_draws

SMALL = ["1HHH", "HHH2", "HAHH"]


def root_of(rows, mines):
    return choices.analyse(rows, mines, (True, True), network.load(), random.Random(1))[0]


def layouts_of(rows, mines):
    found = find(rows, "AB")
    for rest in itertools.combinations(find(rows, "H"), mines - len(found)):
        layout = Layout(len(rows[0]), len(rows), frozenset([*found, *rest]))
        if all(layout.rows[r][c] == rows[r][c] for r, c in find(rows, "012345678")):
            yield layout


def index(square, stride):
    return (square[0] + 1) * stride + square[1] + 1


def test_every_fitting_layout_is_drawn_equally_often():
    root, drawn = root_of(SMALL, 5), Counter()
    counted = count(root.board, root.stride, 5)
    fitting = {frozenset(index(at, 6) for at in one.mines) for one in layouts_of(SMALL, 5)}
    seed_draws(1)
    for _ in range(400 * len(fitting)):
        drawn[frozenset(np.flatnonzero(draw_layout(counted, root.board)).tolist())] += 1
    assert set(drawn) == fitting
    assert 320 < min(drawn.values()) <= max(drawn.values()) < 480


def test_the_careful_baseline_knows_the_exact_chance_of_a_zero():
    rows = ["1HHH", "HHHH", "HHHA"]
    root, layouts = root_of(rows, 3), list(layouts_of(rows, 3))
    for row, col in find(rows, "H"):
        zeros = sum(layout.rows[row][col] == "0" for layout in layouts) / len(layouts)
        assert baselines.chance_of_zero(root, index((row, col), 6)) == pytest.approx(zeros)


@given(st.integers(0, 10**6), st.integers(0, 8), st.integers(0, 8))
def test_a_simulated_bomb_uncovers_what_a_real_one_does(seed, row, col):
    grid = Grid(9, 9)
    layout = Layout(9, 9, frozenset(random.Random(seed).sample(list(grid), 10)))
    area, covered = bomb_area(grid, (row, col)), grid.filled("H")
    rows = paint(covered, to_runs(layout.uncover(covered, area, "H")))
    board, mined = analysis.read(covered)[0], np.zeros(121, np.bool_)
    mined[[index(at, 11) for at in layout.mines]] = True
    squares = simulation.area_at(index(area[0], 11), 11, 121)
    assert squares.tolist() == [index(at, 11) for at in area]
    assert simulation.uncover(board, 11, mined, squares) == len(layout.mines.intersection(area))
    assert [at for at in grid if board[index(at, 11)] in (COVERED, SAFE)] == find(rows, "H")


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_a_proved_mine_is_taken(level):
    assert choose_move(["H1HHH", "11HHH", "HHHHH"], 3, level=level) == Move(0, 0)


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_bomb_drops_when_it_wins_but_only_if_it_may(level):
    rows = ["BBBBAAHHHHH", *["BBBBAAHHHHH"] * 4]
    assert choose_move(rows, 41, level=level) == Move(2, 8, bomb=True)
    assert not choose_move(rows, 41, my_bomb=False, level=level).bomb
    level_pegging = [line.replace("BA", "AA") for line in rows]
    assert not choose_move(level_pegging, 41, level=level).bomb


def test_the_expert_keeps_away_from_the_corners_where_zeros_are_likely():
    move = choose_move(["H" * 16] * 16)
    assert 0 < move.row < 15
    assert 0 < move.col < 15


def test_a_mesh_of_numbers_too_wide_to_count_still_gets_a_move():
    grid = Grid(30, 30)
    spots = [(row, col) for row, col in grid if row % 2 and col % 2]
    layout = Layout(30, 30, frozenset(random.Random(1).sample(sorted({*grid} - {*spots}), 301)))
    rows = paint(grid.filled("H"), [(r, c, layout.rows[r][c]) for r, c in spots])
    move = choose_move(rows, 301)
    assert rows[move.row][move.col] == "H"


@pytest.mark.parametrize(
    ("rows", "mines", "level", "words"),
    [
        (["HH"], 1, "best", "level must be"),
        (["AB"], 2, "easy", "at least one covered"),
        (["HF"], 1, "easy", "'F' is not"),
        (["HH", "H"], 1, "easy", "Row 2 has 1"),
        (["3H"], 1, "easy", "cannot be met"),
        (["HH"], 5, "easy", "5 mines cannot be met"),
        (["HH"], "5", "easy", "cannot hold"),
        (["H" * 31], 1, "easy", "at most 30"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(rows, mines, level, words):
    with pytest.raises(ValueError, match=words):
        choose_move(rows, mines, level=level)


@pytest.mark.parametrize("pair", list(zip(LEVELS[1:], LEVELS, strict=False)))
def test_each_level_beats_the_one_below(pair):
    assert measure("flags", Terms(pair), 24, jobs=1).rate > 0.5


def test_a_user_s_function_can_enter_the_arena(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from sapper.flags import Move\n"
        "def first(rows, *_): return Move(*divmod(''.join(rows).index('H'), 16))\n"
        "def stuck(*_): return Move(0, 0)\n"
        "def vague(*_): return 3\n"
    )
    assert measure("flags", Terms((f"{file}:first", "careful")), 4, jobs=1).wins == 0
    for name, words in (("stuck", "already open"), ("vague", "not a flags.Move")):
        with pytest.raises(ValueError, match=words):
            measure("flags", Terms((f"{file}:{name}", "greedy")), 2, jobs=1)


def test_a_player_sees_its_own_mines_as_a():
    observation = Observation(("ABH",), mines=3, mover=1, bombs=(True, False))
    assert observation.player_arguments == (["BAH"], 3, False, True)


def test_training_follows_the_network_s_true_gradient():
    generator = np.random.default_rng(1)
    weights, features = network.load().astype(float), generator.random((1, FEATURES))
    nudge = generator.normal(0, 1e-6, network.LENGTH)
    gradient, error = training._gradient(weights, features, np.zeros(1))
    assert error == pytest.approx(network.evaluate(network.load(), features[0].astype("f")), 1e-3)
    nudged = training._gradient(weights + nudge, features, np.zeros(1))[1]
    assert np.log1p(-error) - np.log1p(-nudged) == pytest.approx(gradient @ nudge, rel=1e-2)
