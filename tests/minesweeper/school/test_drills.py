"""Every pattern's drills, checked against the exact solver."""

import random

import pytest

from sapper.core.grid import Grid, tally
from sapper.minesweeper.school.drill_words import solution_of
from sapper.minesweeper.school.drills import make_drill
from sapper.minesweeper.school.run import Run
from sapper.minesweeper.school.windows import Board
from sapper.solver.analysis import analyse
from sapper.solver.errors import ImpossibleError
from sapper.solver.layout import Layout
from sapper.solver.patterns import PATTERNS, deductions


def proved(rows, totals):
    """The safe squares and the mines on which every possible total agrees."""
    analyses = []
    for total in totals:
        try:
            analyses.append(analyse(rows, total))
        except ImpossibleError:
            continue
    safe = set.intersection(*(set(it.safe) for it in analyses))
    return safe, set.intersection(*(set(it.mines) for it in analyses))


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_drill_asks_for_just_what_its_pattern_proves(pattern):
    drills = [make_drill(pattern, seed) for seed in range(3)]
    assert len({drill.exercise.rows for drill in drills}) == 3
    assert make_drill(pattern, 0) == drills[0]
    for drill in drills:
        exercise, solution = drill.exercise, solution_of(drill)
        rows, total = [line.replace("F", "*") for line in exercise.rows], len(exercise.mines)
        flags, covered = tally(rows, "*"), tally(rows, "H")
        assert Grid.of(rows) == Grid(7, 7)
        assert all(rows[r][c] in ("H", exercise.layout.rows[r][c]) for r, c in Grid.of(rows))

        safe, mines = proved(rows, range(flags, flags + covered + 1))
        if pattern == "counting":
            assert not safe
            safe, mines = proved(rows, [total])
        assert exercise.counted == (pattern == "counting")
        assert exercise.targets == (mines if pattern == "starved" else safe) != set()
        assert exercise.targets == set(solution.mines if pattern == "starved" else solution.safe)
        assert 2 * len(exercise.targets) < covered
        direct = [it for it in deductions(rows, total) if not it.uses]
        assert direct[0].pattern == pattern


def test_a_number_at_the_cut_edge_counts_only_the_mines_inside():
    layout = Layout(4, 4, frozenset({(0, 1), (1, 3)}))
    board = Board.showing(layout, [(0, 2)])
    assert board.rows[0] == "HH2H"
    assert board.cut((0, 0), 3).rows == ("HH1", "HHH", "HHH")


def test_a_board_is_turned_in_all_eight_ways():
    board = Board.showing(Layout(3, 3, frozenset({(0, 1)})), [(0, 0), (0, 1)])
    assert len({board.turned(random.Random(seed)).rows for seed in range(60)}) == 8


def test_a_run_gets_harder_as_its_score_grows():
    def mix(score):
        return {Run("id", seed, 0, 0, score).drill[0] for seed in range(50)}

    assert mix(0) == {"full", "starved"}
    assert mix(6) == {"1-1", "1-2", "1-2-1"}
    assert mix(18) == mix(60) == {"corners", "chains", "counting"}
