import random

import pytest

from sapper.core.grid import Grid, find
from sapper.solver.analysis import analyse
from sapper.solver.explain import explain
from sapper.solver.layout import Layout
from sapper.solver.naming import easiest_missed, pattern_of
from sapper.solver.patterns import PATTERNS, deductions, local_deductions

# In a drawing, `s` is a covered square that the deduction proves safe and `m` one that it proves a
# mine. Each has the total of its mines, shown ones too.
DRAWINGS = {
    "full": ("*1s 11s", 1),
    "starved": ("m1 11", 1),
    "1-1": ("HHsH 1111", 2),
    "1-2": ("sHHmHHH 1122221", 4),
    "1-2-1": ("smsms 11211", 2),
    "1-2-2-1": ("ssmmss 012210", 2),
    "reduction": ("HHsH 2222 *11*", 4),
    "holes": ("HHs 11s HHs", 1),
    "corners": ("HHsH 11sH", 2),
    "chains": ("HHHs 12H1", 2),
    "counting": ("1Hs HHs", 1),
}
SEEDS = [*range(20), 88]
"""The last has a 1-2-2-1, which is rare."""


def symmetries(rows):
    for _ in range(4):
        rows = ["".join(line) for line in zip(*reversed(rows), strict=True)]
        yield rows
        yield rows[::-1]


def covered(drawing):
    return [line.replace("s", "H").replace("m", "H") for line in drawing]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_is_known_in_every_rotation_and_mirror_image(pattern):
    picture, mines = DRAWINGS[pattern]
    for drawing in symmetries(picture.split()):
        found = deductions(covered(drawing), mines, exact=True)
        drawn = (pattern, set(find(drawing, "s")), set(find(drawing, "m")))
        assert drawn in [(it.pattern, it.safe, it.mines) for it in found]


def test_a_run_along_a_wall_is_not_also_listed_as_its_pairs():
    assert [it.pattern for it in local_deductions(["HHH", "121"])] == ["1-2-1"]


def test_a_run_that_shows_only_after_known_mines_are_subtracted_is_a_reduction():
    assert [it.pattern for it in local_deductions(["HHH", "232", "1*1"])] == ["reduction"]


def test_the_exact_solver_is_asked_only_if_nothing_easier_is_safe_or_on_request():
    rows = ["*1HH", "11HH"]
    assert {it.pattern for it in deductions(rows, 1)} == {"full"}
    assert {it.pattern for it in deductions(rows, 1, exact=True)} == {"full", "counting"}


def game_positions(seed):
    """Each position of a game in which all that is proved is opened, and every guess is lucky."""
    chance, grid = random.Random(seed), Grid(9, 8)
    layout = Layout(grid.width, grid.height, frozenset(chance.sample(list(grid), 15)))
    shut = set(grid)
    while left := sorted(shut - layout.mines):
        rows = [
            "".join("H" if (row, col) in shut else mark for col, mark in enumerate(line))
            for row, line in enumerate(layout.rows)
        ]
        yield rows, len(layout.mines)
        shut -= set(analyse(rows, len(layout.mines)).safe or [chance.choice(left)])


def test_every_deduction_is_true_and_together_they_prove_every_safe_square():
    seen = set()
    for rows, mines in (position for seed in SEEDS for position in game_positions(seed)):
        truth, found = analyse(rows, mines), deductions(rows, mines, exact=True)
        assert {square for it in found for square in it.safe} == set(truth.safe)
        assert {square for it in found for square in it.mines | it.uses} <= set(truth.mines)
        names = [it.pattern for it in found]
        assert names == sorted(names, key=PATTERNS.index)
        seen.update(names)

        proving = [it for it in found if it.safe]
        assert easiest_missed(rows, truth.safe, set()) == (proving[0].pattern if proving else None)
        if proof := explain(rows, mines):
            assert proof.pattern in {it.pattern for it in proving if it.safe & set(proof.safe)}
            square = truth.safe[0]
            assert pattern_of(rows, square) == next(it.pattern for it in found if square in it.safe)
    assert seen == set(PATTERNS)
