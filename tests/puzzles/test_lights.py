from itertools import combinations, islice, takewhile
from random import Random

import pytest
from pysat.solvers import Minisat22

from sapper.core.grid import Grid, find
from sapper.puzzles import lights
from sapper.puzzles.lights import search
from sapper.puzzles.lights.board import Board
from sapper.puzzles.lights.reasoning import Reasoner
from sapper.puzzles.puzzle import Clues, Marks, PuzzleError

EXAMPLE = lights.from_game_id("6x6:h4g2b0g1h")
LAMPS = {(0, 2), (1, 1), (1, 3), (2, 2), (2, 5), (3, 4), (4, 0), (5, 3)}
LEVELS = ["easy", "medium", "hard"]
SIZES = [(5, 5, 5), (7, 7, 2), (10, 10, 1), (5, 20, 1)]


def drawn(picture):
    return Clues("lights", tuple(picture.split()))


def sat_solutions(rows):
    """Up to two solutions, from the rules alone: nothing is shared with the product's solver."""
    white = {square: number for number, square in enumerate(find(rows, "."), 1)}
    clauses = []
    for (row, col), number in white.items():
        seen = []
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            ray = ((row + down * far, col + right * far) for far in range(1, 21))
            seen += [white[square] for square in takewhile(white.__contains__, ray)]
        clauses += [[number, *seen], *([-number, -other] for other in seen)]
    for row, col in find(rows, "01234"):
        wanted = int(rows[row][col])
        sides = [white[side] for side in Grid.of(rows).beside((row, col)) if side in white]
        if wanted > len(sides):
            return []
        clauses += [[-side for side in some] for some in combinations(sides, wanted + 1)]
        clauses += [list(some) for some in combinations(sides, len(sides) - wanted + 1)]
    with Minisat22(bootstrap_with=clauses) as solver:
        models = [set(model) for model in islice(solver.enum_models(), 2)]
    return [{square for square in white if white[square] in model} for model in models]


def follow_hints(puzzle, placed=(), ruled_out=()):
    """Solves by hints, checking that each is true and new, and returns their reasons."""
    marks, reasons = Marks(set(placed), set(ruled_out)), []
    while not (progress := lights.check_marks(puzzle.clues, marks)).solved:
        step = lights.next_step(puzzle.clues, marks)
        written = step.follows.placed | step.follows.ruled_out
        assert written
        assert step.because
        assert not progress.broken
        assert not written & (progress.lit | marks.ruled_out)
        assert step.follows.placed <= puzzle.solution
        assert not step.follows.ruled_out & puzzle.solution
        marks = Marks(marks.placed | step.follows.placed, marks.ruled_out | step.follows.ruled_out)
        reasons.append(step.reason)
    assert lights.next_step(puzzle.clues, marks) is None
    return reasons


def grade(reason):
    if reason.startswith("Suppose"):
        return 2
    return int(reason.startswith("A lamp at") or "shares" in reason or "fills both" in reason)


@pytest.mark.parametrize(
    ("width", "height", "count", "difficulty"),
    [*((*size, difficulty) for size in SIZES for difficulty in LEVELS), (20, 20, 1, "hard")],
)
def test_a_puzzle_has_one_solution_and_needs_its_own_steps(width, height, count, difficulty):
    for seed in range(count):
        puzzle = lights.generate(width, height, difficulty, str(seed))
        rows = puzzle.clues.rows
        assert Grid.of(rows) == Grid(width, height)
        assert sat_solutions(rows) == [puzzle.solution]
        assert lights.solve(puzzle.clues) == puzzle.solution
        assert max(map(grade, follow_hints(puzzle))) == LEVELS.index(difficulty)
        walls = [mark != "." for mark in "".join(rows)]
        assert walls == walls[::-1]
        assert 0.19 <= sum(walls) / len(walls) <= 0.35


def test_hints_go_on_from_marks_made_in_any_order():
    rng = Random(1)
    puzzle = lights.generate(8, 8, "hard", "order")
    for _ in range(10):
        known = set(rng.sample(find(puzzle.clues.rows, "."), 5))
        follow_hints(puzzle, known & puzzle.solution, known - puzzle.solution)


@pytest.mark.parametrize(
    ("difficulty", "game_id"),
    [
        ("easy", "7x7:d02a1eBdBa0g1aBd2e1aB1d"),
        ("medium", "7x7:aB2i1a2cBkBcBa1iB1a"),
        ("hard", "7x7:BbBb2dBc3e2eBe1c2dBb2bB"),
    ],
)
def test_a_seed_always_gives_the_same_puzzle(difficulty, game_id):
    assert lights.to_game_id(lights.generate(7, 7, difficulty, "golden").clues) == game_id
    assert lights.to_game_id(lights.generate(7, 7, difficulty, "other").clues) != game_id


@pytest.mark.parametrize("size", [(4, 5), (5, 21), (10**9, 10**9)])
def test_a_size_past_the_limits_is_refused(size):
    with pytest.raises(PuzzleError, match="has 5 to 20 squares a side"):
        lights.generate(*size, "easy", "1")


def test_the_example_of_the_rules_is_solved():
    assert lights.solve(EXAMPLE) == LAMPS
    assert lights.check_marks(EXAMPLE, Marks(LAMPS)).solved
    assert not lights.check_marks(EXAMPLE, Marks(LAMPS - {(5, 3)})).solved


def test_solve_agrees_with_sat_on_random_boards():
    rng, counts = Random(7), set()
    for _ in range(400):
        width, height = rng.randint(2, 7), rng.randint(2, 7)
        rows = tuple("".join(rng.choices("." * 24 + "##01112", k=width)) for _ in range(height))
        expected = sat_solutions(rows)
        counts.add(len(expected))
        if len(expected) == 1:
            assert lights.solve(Clues("lights", rows)) == expected[0]
        else:
            with pytest.raises(PuzzleError, match="several" if expected else "no solution"):
                lights.solve(Clues("lights", rows))
    assert counts == {0, 1, 2}


def test_search_alone_finds_the_one_solution(monkeypatch):
    puzzles = [lights.generate(7, 7, "hard", str(seed)) for seed in range(3)]
    deduce = Reasoner.deduce
    monkeypatch.setattr(Reasoner, "deduce", lambda self, _: deduce(self, "easy"))
    for puzzle in puzzles:
        assert lights.solve(puzzle.clues) == puzzle.solution


@pytest.mark.parametrize("picture", ["1# ##", "1# #.", "4. ..", "0. .0"])
def test_a_puzzle_that_cannot_be_met_has_no_solution(picture):
    with pytest.raises(PuzzleError, match="no solution"):
        lights.solve(drawn(picture))


def test_a_search_stops_at_its_budget(monkeypatch):
    empty = Clues("lights", Grid(8, 8).filled("."))
    with pytest.raises(PuzzleError, match="several solutions"):
        lights.solve(empty)
    assert lights.next_step(empty, Marks()) is None
    monkeypatch.setattr(search, "BUDGET", 100)
    with pytest.raises(PuzzleError, match="too long a search"):
        lights.solve(empty)


@pytest.mark.parametrize(
    ("marks", "broken", "met"),
    [
        (Marks(), set(), set()),
        (Marks({(0, 1)}), set(), {(1, 1)}),
        (Marks({(0, 1), (2, 1)}), {(1, 1)}, set()),
        (Marks({(0, 0), (0, 2)}), {(0, 0), (0, 2)}, set()),
        (Marks({(0, 0), (2, 2)}), {(1, 1)}, set()),
        (Marks({(0, 0)}, {(1, 2), (2, 1)}), {(1, 1)}, set()),
    ],
)
def test_judge_names_broken_and_met_clues(marks, broken, met):
    progress = lights.check_marks(drawn("... .1. ..."), marks)
    assert (progress.broken, progress.met, progress.solved) == (broken, met, False)


def test_light_stops_at_a_wall():
    assert lights.check_marks(drawn("..#. ...."), Marks({(0, 0)})).lit == {(0, 0), (0, 1), (1, 0)}


def test_a_hint_counts_squares_from_one():
    step = lights.next_step(drawn("1. #."), Marks())
    assert step.follows == Marks({(0, 1)})
    assert step.because == {(0, 0)}
    assert step.reason == (
        "The 1 at row 1, column 1 needs one lamp, "
        "and the only place left for it is row 1, column 2."
    )


def test_diagonal_numbers_are_read_as_a_pair():
    board = Board.of(drawn("...... ...... ..3... ...1.. ...... ......").rows)
    (pair,) = (found for found in Reasoner(board).medium(board.start) if found.partner)
    assert board.squares(pair.lamps) == {(1, 2), (2, 1)}
    assert board.squares(pair.ruled_out) == {(3, 4), (4, 3)}
