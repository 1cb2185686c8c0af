import re
import subprocess
import sys
from functools import cache
from itertools import combinations, product

import pytest
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from sapper.core.grid import find
from sapper.puzzles.mines import check_marks, generate, next_step, solve
from sapper.puzzles.puzzle import Clues, Marks, PuzzleError

DEPTH = {"easy": 1, "medium": 2, "hard": 3}
SIZES = [(5, 5, 3), (6, 7, 1), (10, 10, 1), (5, 20, 1), (20, 5, 1)]
CASES = [
    (width, height, difficulty, str(seed))
    for width, height, seeds in SIZES
    for difficulty in DEPTH
    for seed in range(seeds)
] + [(20, 20, "hard", "0")]
every_case = pytest.mark.parametrize("case", CASES, ids=str)
made = cache(generate)


def drawn(picture, total=None):
    """In a picture, * is a placed mine and x a square that is ruled out."""
    rows = picture.split()
    clues = Clues("mines", tuple(re.sub("[*x]", ".", line) for line in rows), total)
    return clues, Marks(frozenset(find(rows, "*")), frozenset(find(rows, "x")))


def sums(clues):
    blanks = find(clues.rows, ".")
    return {
        (row, col): (
            {(r, c) for r, c in blanks if abs(r - row) <= 1 and abs(c - col) <= 1},
            int(clues.rows[row][col]),
        )
        for row, col in find(clues.rows, "012345678")
    }


def sat(constraints, pool):
    solver = Solver(name="cadical153")
    for squares, mines in constraints:
        literals = [pool.id(square) for square in sorted(squares)]
        solver.append_formula(CardEnc.equals(literals, mines, vpool=pool).clauses)
    return solver


def forced(group):
    """What these sums settle, by trying every count in each region of their Venn diagram."""
    regions = {}
    for square in set().union(*(squares for squares, _ in group)):
        regions.setdefault(tuple(square in squares for squares, _ in group), []).append(square)
    ways = [
        counts
        for counts in product(*(range(len(region) + 1) for region in regions.values()))
        if all(
            sum(count for count, inside in zip(counts, regions, strict=True) if inside[n]) == mines
            for n, (_, mines) in enumerate(group)
        )
    ]
    return {
        square: max(counts) > 0
        for region, counts in zip(regions.values(), zip(*ways, strict=True), strict=True)
        if set(counts) in ({0}, {len(region)})
        for square in region
    }


def yields_to(clues, depth):
    """Whether the total alone, and up to `depth` numbers at a time, settle every square."""
    blanks, known, printed = set(find(clues.rows, ".")), {}, list(sums(clues).values())
    while len(known) < len(blanks):
        total, *left = [
            (squares - known.keys(), mines - sum(known.get(square, 0) for square in squares))
            for squares, mines in [(blanks, clues.total), *printed]
        ]
        groups = [[one] for one in [total, *left] if one[0]]
        if depth == 2:
            pairs = combinations([one for one in left if one[0]], 2)
            groups += [pair for pair in pairs if pair[0][0] & pair[1][0]]
        if not (found := {at: mine for group in groups for at, mine in forced(group).items()}):
            return False
        known |= found
    return True


@every_case
def test_a_sat_solver_finds_the_solution_and_no_other(case):
    puzzle, pool = made(*case), IDPool()
    clues, blanks = puzzle.clues, find(puzzle.clues.rows, ".")
    assert [len(line) for line in clues.rows] == [case[0]] * case[1]
    ours = [pool.id(at) if at in puzzle.solution else -pool.id(at) for at in blanks]
    with sat([*sums(clues).values(), (blanks, clues.total)], pool) as solver:
        assert solver.solve(ours)
        solver.add_clause([-literal for literal in ours])
        assert not solver.solve()
    assert solve(clues) == puzzle.solution


@every_case
def test_the_easier_steps_are_not_enough(case):
    clues, depth = made(*case).clues, DEPTH[case[2]]
    assert depth == 1 or not yields_to(clues, depth - 1)
    assert depth == 3 or yields_to(clues, depth)


@every_case
def test_a_puzzle_is_sparing_with_numbers_and_zeros(case):
    rows = made(*case).clues.rows
    numbers = len(find(rows, "012345678"))
    assert numbers <= case[0] * case[1] / 2
    assert len(find(rows, "0")) <= max(1, numbers / 8)


@every_case
def test_hints_solve_it_and_each_follows_from_the_numbers_that_it_names(case):
    puzzle, marks, deepest = made(*case), Marks(), 0
    printed = sums(puzzle.clues)
    while step := next_step(puzzle.clues, marks):
        claimed = dict.fromkeys(step.follows.placed, True)
        claimed |= dict.fromkeys(step.follows.ruled_out, False)
        marked = marks.placed | marks.ruled_out
        assert claimed
        assert marked.isdisjoint(claimed)
        group = [printed[number] for number in step.because]
        group = group or [(set(find(puzzle.clues.rows, ".")), puzzle.clues.total)]
        left = [(squares - marked, mines - len(squares & marks.placed)) for squares, mines in group]
        assert claimed.items() <= forced(left).items()
        assert all(
            f"at row {row + 1}, column {col + 1}" in step.reason for row, col in step.because
        )
        deepest = max(deepest, len(step.because))
        marks = Marks(marks.placed | step.follows.placed, marks.ruled_out | step.follows.ruled_out)
    assert marks.placed == puzzle.solution
    assert check_marks(puzzle.clues, marks).solved
    assert deepest == DEPTH[case[2]]


GOLDEN = {
    "easy": "2*2..2* 3*..2*3 *.21*.* .*1124* .11..*2",
    "medium": ".1...4* 2*.1*** *2...6* .1..1** .....2.",
    "hard": "..*3... .3**321 .*3.**. *2224*. 1..*.1.",
}


@pytest.mark.parametrize("difficulty", GOLDEN)
def test_a_seed_always_gives_the_same_puzzle(difficulty):
    clues, marks = drawn(GOLDEN[difficulty])
    puzzle = generate(7, 5, difficulty, "golden")
    assert (puzzle.clues.rows, puzzle.solution) == (clues.rows, marks.placed)
    assert generate(7, 5, difficulty, "Golden \udcff") != puzzle


@pytest.mark.parametrize("asked", [(4, 5, "easy"), (5, 21, "easy"), (5, 5, "evil")])
def test_a_size_or_difficulty_past_the_limits_is_refused(asked):
    with pytest.raises(PuzzleError, match=", not "):
        generate(*asked, "1")


@pytest.mark.parametrize(
    ("picture", "total", "broken", "met", "solved"),
    [
        ("1.. ..2", 2, [], [], False),
        ("1*. *.2", 2, [(0, 0)], [], False),
        ("1xx ..2", 2, [(1, 2)], [], False),
        ("1** ..2", 2, [], [(0, 0), (1, 2)], True),
        ("1** ..2", 3, [], [(0, 0), (1, 2)], False),
        ("1*.* ....", 1, [], [(0, 0)], False),
    ],
)
def test_marks_are_judged_by_the_clues(picture, total, broken, met, solved):
    progress = check_marks(*drawn(picture, total))
    assert (sorted(progress.broken), sorted(progress.met), progress.solved) == (broken, met, solved)


@pytest.mark.parametrize(
    ("picture", "total", "reason"),
    [
        (
            "0. ..",
            0,
            "The 0 at row 1, column 1 touches no mine, so every square around it is safe.",
        ),
        (
            "2* x.",
            2,
            "The 2 at row 1, column 1 needs 1 more mine and has only 1 unmarked square around it,"
            " so row 2, column 2 is a mine.",
        ),
        (
            "1*. ...",
            2,
            "The 1 at row 1, column 1 already has its mine, so every other square around it is "
            "safe.",
        ),
        ("*..", 1, "The total of 1 mine is reached, so every unmarked square is safe."),
        (
            "*.",
            2,
            "The total needs 1 more mine, with only 1 unmarked square left, so row 1, column 2 is"
            " a mine.",
        ),
        (
            "x12x ....",
            2,
            "The 2 at row 1, column 3 needs 2 mines. The 1 at row 1, column 2 needs 1 mine. "
            "Because of the 1, the shared squares hold at most 1 mine, which leaves 1 for the "
            "only other unmarked square around the 2. So row 2, column 4 is a mine. The shared "
            "squares must then hold all that the 1 can take, so row 2, column 1 is safe.",
        ),
        (
            "11x ...",
            2,
            "The 1 at row 1, column 1 needs 1 mine. The 1 at row 1, column 2 needs 1 mine. Every "
            "unmarked square around the first number also touches the second number, which can "
            "take no more than 1 mine. So row 2, column 3 is safe.",
        ),
        (
            "xx...xx .1x3x1x xx.x.xx",
            3,
            "The 3 at row 2, column 4 needs 3 mines. The 1 at row 2, column 2 and the 1 at row 2,"
            " column 6 need 2 mines between them. Because of the last two numbers, the shared "
            "squares hold at most 2 mines, which leaves 1 for the only other unmarked square "
            "around the first number. So row 1, column 4 is a mine. The shared squares must then "
            "hold all that the last two numbers can take, so row 2, column 1 is safe.",
        ),
        (
            "xx...xx x1x2x1x xx.x.xx",
            2,
            "The 1 at row 2, column 2 and the 1 at row 2, column 6 need 2 mines between them. The"
            " 2 at row 2, column 4 needs 2 mines. Every unmarked square around the first two "
            "numbers also touches the third number, which can take no more than 2 mines. So row "
            "1, column 4 is safe.",
        ),
    ],
)
def test_a_hint_gives_its_reason(picture, total, reason):
    assert next_step(*drawn(picture, total)).reason == reason


def test_there_is_no_hint_where_nothing_follows():
    assert next_step(*drawn("1. ..", 1)) is None


def test_the_exact_count_solves_what_steps_cannot():
    assert solve(drawn(".1.1.", 1)[0]) == {(0, 2)}


@pytest.mark.parametrize(
    ("picture", "total", "fault"),
    [("1. ..", 1, "more than one"), ("1. ..", 2, "no solution"), ("1.0", 1, "no solution")],
)
def test_a_puzzle_without_one_solution_is_named_as_such(picture, total, fault):
    with pytest.raises(PuzzleError, match=fault):
        solve(drawn(picture, total)[0])


def test_setting_and_playing_load_nothing_compiled():
    script = """
import sys
from sapper.puzzles import mines, puzzle
clues = mines.generate(6, 6, "hard", "1").clues
mines.solve(clues), mines.check_marks(clues, puzzle.Marks()), mines.next_step(clues, puzzle.Marks())
assert not {"numpy", "numba"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
