import json
import os
import random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.core.grid import Grid, paint, tally, to_runs
from sapper.minesweeper import events as ev
from sapper.minesweeper import generate
from sapper.minesweeper.sizes import LEVELS
from sapper.solver import noguess
from sapper.solver.analysis import analyse
from sapper.solver.bbbv import bbbv, opening_size
from sapper.solver.errors import NoLayoutError
from sapper.solver.layout import Layout
from tests.support.command import refusal, sapper
from tests.support.play import Play


def needs_no_guess(layout, first):
    """Plays with the exact solver, which shares no code with the generator."""
    rows, safe, mines = layout.grid.filled("H"), [first], len(layout.mines)
    while safe:
        assert not layout.mines & set(safe)
        rows = paint(rows, to_runs(layout.uncover(rows, safe, "H")))
        if tally(rows, "H") == mines:
            return True
        safe = list(analyse(rows, mines).safe)
    return False


def test_the_check_tells_a_board_that_needs_a_guess():
    assert not needs_no_guess(Layout(4, 2, frozenset({(0, 3)})), (0, 0))


@pytest.mark.parametrize("size", [level.size for level in LEVELS], ids=str)
def test_every_level_is_cleared_by_logic_from_corner_edge_and_middle(size):
    for seed, first in enumerate([(0, 0), (size.height - 1, 3), (4, 4)]):
        layout = generate(size.width, size.height, size.mines, first, no_guess=True, seed=seed)
        assert len(layout.mines) == size.mines
        assert layout.rows[first[0]][first[1]] == "0"
        assert needs_no_guess(layout, first)


@given(st.integers(2, 9), st.integers(2, 9), st.integers(0, 2**32))
def test_any_small_board_is_either_solvable_or_refused(width, height, seed):
    dice, grid = random.Random(seed), Grid(width, height)
    mines, first = dice.randrange(width * height), dice.choice(list(grid))
    try:
        layout = noguess.lay(grid, mines, first, dice, seconds=0.02)
    except NoLayoutError:
        return
    assert len(layout.mines) == mines
    assert all(mine in grid for mine in layout.mines)
    assert needs_no_guess(layout, first)


@pytest.mark.parametrize("size", [(30, 24, 667), (100, 100, 1200), (3, 3, 8), (2, 2, 0)], ids=str)
def test_extreme_sizes_get_a_board(size):
    assert needs_no_guess(generate(*size, (1, 1), no_guess=True, seed=1), (1, 1))


def test_an_impossible_board_is_refused():
    with pytest.raises(ValueError, match="no room"):
        generate(3, 3, 1, no_guess=True)
    with pytest.raises(NoLayoutError, match="No 3×2/1 board"):
        noguess.lay(Grid(3, 2), 1, (0, 0), random.Random(1), seconds=0.01)


@pytest.mark.player_check
def test_dense_boards_are_real_puzzles_with_mines_all_over():
    boards = [generate(16, 16, 99, (0, 0), no_guess=True, seed=n) for n in range(100)]
    plain = [generate(16, 16, 99, (0, 0), opening=True, seed=n) for n in range(100)]
    assert mean(map(bbbv, boards)) > 0.8 * mean(map(bbbv, plain))
    assert mean(opening_size(board, (0, 0)) for board in boards) < 16
    far_quarter = mean(sum(min(mine) >= 8 for mine in board.mines) for board in boards)
    assert far_quarter == pytest.approx(99 / 4, rel=0.15)


def test_3bv_counts_openings_and_the_numbers_outside_them():
    assert bbbv(Layout(3, 3, frozenset({(1, 1)}))) == 8
    assert bbbv(Layout(5, 2, frozenset({(0, 2)}))) == 3
    assert opening_size(Layout(5, 2, frozenset({(0, 2)})), (0, 0)) == 4


@pytest.mark.player_check
def test_the_clock_starts_when_the_deal_is_done_and_the_game_still_ranks():
    play = Play("minesweeper", size="beginner-dense", no_guess=True, first_click="opening")
    play.do(ev.Open((4, 4)), at_ms=1000)
    assert (play.view["dealing"], play.view["running_since_ms"]) == (True, None)
    chore = play.rules.waiting(play.state)
    play.record(chore.conclude(chore.work(), 9000))
    assert (play.view["dealing"], play.view["running_since_ms"]) == (False, 9000)
    assert (play.view["rows"][4][4], play.view["unranked"]) == ("0", [])
    assert needs_no_guess(play.state.layout, (4, 4))


def test_asking_for_help_unranks_once():
    play = Play("minesweeper")
    play.do(ev.AskHelp())
    play.do(ev.AskHelp())
    assert play.view["unranked"] == ["a hint or the chances were shown"]


@pytest.mark.parametrize("plain_python", ["0", "1"])
def test_the_command_gives_the_functions_layout_with_or_without_the_compiler(plain_python):
    arguments = "generate 9x8/25 --no-guess --first 2,7 --seed 5 --count 3 --json"
    status, output, errors = sapper(
        *arguments.split(), env=os.environ | {"NUMBA_DISABLE_JIT": plain_python}
    )
    mines = sorted(map(list, generate(9, 8, 25, (2, 7), no_guess=True, seed=5).mines))
    assert (status, errors, len(set(output.splitlines()))) == (0, "", 3)
    expected = {"width": 9, "height": 8, "first": [2, 7], "mines": mines}
    assert json.loads(output.splitlines()[0]) == expected


def test_the_command_draws_a_board_and_names_bad_input():
    assert sapper("generate", "beginner")[1].count("*") == 10
    assert "not a size" in refusal("generate", "huge")
    assert "ROW,COL" in refusal("generate", "beginner", "--first", "3")
    assert "from 0 to 8" in refusal("generate", "beginner", "--first", "9,0")
    assert "no room" in refusal("generate", "3x3/1", "--no-guess")
