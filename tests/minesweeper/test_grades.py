import json
import random
from itertools import combinations

import pytest

from sapper.core.grid import Grid
from sapper.minesweeper import events as ev
from sapper.minesweeper import generate, probabilities, stats
from sapper.minesweeper.records import RECORDS
from sapper.solver import graded
from sapper.solver.errors import NoLayoutError
from sapper.solver.grades import GRADES
from sapper.solver.layout import Layout
from tests.support.command import refusal, sapper
from tests.support.play import Play


def clues(layout, opened, flagged):
    """For each open number, its undecided neighbours and how many of them are mines."""
    around = (frozenset(layout.grid.around(square)) - opened - flagged for square in opened)
    return {(squares, len(squares & layout.mines)) for squares in around if squares}


def by_singles(found):
    return {square for squares, need in found if need in (0, len(squares)) for square in squares}


def by_pairs(found):
    """Tries every number of mines in the shared squares."""
    proved = set()
    for (one, need), (other, other_need) in combinations(found, 2):
        if one & other:
            parts = one & other, one - other, other - one
            splits = [(n, need - n, other_need - n) for n in range(len(one & other) + 1)]
            fits = [it for it in splits if all(0 <= it[n] <= len(parts[n]) for n in range(3))]
            for n, part in enumerate(parts):
                if {it[n] for it in fits} in ({0}, {len(part)}):
                    proved |= part
    return proved


def by_exact_chances(layout, opened):
    rows = [
        "".join(mark if (row, col) in opened else "H" for col, mark in enumerate(line))
        for row, line in enumerate(layout.rows)
    ]
    chances = probabilities(rows, len(layout.mines))
    return {(row, col) for row, col in layout.grid if chances[row][col] in (0, 1)} - opened


def grade_of(layout, first, flags_hard_mines=True):
    """The grade and the number of hard moments, by the definitions and with no shortcuts."""
    opened, flagged, pairs, moments = {first}, set(), 0, 0
    while flagged != layout.mines and opened | layout.mines != set(layout.grid):
        found = clues(layout, opened, flagged)
        if not (proved := by_singles(found)):
            pairs += 1
            if not (proved := by_pairs(found)):
                moments += 1
                proved = by_exact_chances(layout, opened)
                if proved <= layout.mines:
                    return "guess", 0
                if not flags_hard_mines:
                    proved -= layout.mines
        opened |= proved - layout.mines
        flagged |= proved & layout.mines
    return "hard" if moments else "medium" if pairs else "easy", moments


@pytest.mark.parametrize(
    ("size", "mines", "expected"),
    [((4, 2), {(0, 3)}, "guess"), ((4, 2), {(0, 2), (1, 2)}, "easy"), ((3, 3), {(2, 1)}, "medium")],
)
def test_the_grader_itself_knows_small_boards(size, mines, expected):
    assert grade_of(Layout(*size, frozenset(mines)), (0, 0)) == (expected, 0)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize(
    ("size", "least", "seeds"),
    [((9, 9, 10), 1, 18), ((9, 9, 35), 1, 6), ((16, 16, 40), 2, 6), ((30, 16, 99), 3, 3)],
)
def test_a_board_has_the_grade_that_was_asked_for(size, least, seeds, grade):
    for seed in range(seeds):
        first = [(0, 0), (4, 4), (8, 3)][seed % 3]
        layout = generate(*size, first, no_guess=True, grade=grade, seed=seed)
        assert (len(layout.mines), layout.rows[first[0]][first[1]]) == (size[2], "0")
        for flags_hard_mines in (True, False) if grade == "hard" else (True,):
            found, moments = grade_of(layout, first, flags_hard_mines)
            assert found == grade
            assert moments >= least * (grade == "hard")


@pytest.mark.parametrize(("mines", "grade"), [(0, "medium"), (0, "hard"), (15, "hard")])
def test_a_size_that_cannot_have_a_grade_is_refused_with_a_code(mines, grade):
    with pytest.raises(NoLayoutError) as refused:
        graded.lay(Grid(4, 4), mines, (0, 0), random.Random(0), grade, seconds=0.01)
    assert refused.value.reason["code"] == ("no_room" if mines else f"no_{grade}")


@pytest.mark.parametrize("mines", [0, 15])
def test_a_board_that_one_click_wins_is_easy(mines):
    assert len(generate(4, 4, mines, no_guess=True, grade="easy").mines) == mines


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"grade": "hard"}, "Only a no-guess"), ({"no_guess": True, "grade": "evil"}, "not 'evil'")],
)
def test_a_grade_must_be_known_and_needs_no_guess(options, cause):
    with pytest.raises(ValueError, match=cause):
        generate(9, 9, 10, **options)
    with pytest.raises(ValueError, match=cause):
        ev.Options(**options)


def test_the_command_gives_the_functions_board():
    status, output, _ = sapper(
        *["generate", "beginner", "--no-guess", "--grade", "hard", "--seed", "2", "--json"]
    )
    mines = generate(9, 9, 10, no_guess=True, grade="hard", seed=2).mines
    assert (status, json.loads(output)["mines"]) == (0, sorted(map(list, mines)))
    assert "Only a no-guess" in refusal("generate", "beginner", "--grade", "hard")


@pytest.mark.parametrize("grade", GRADES)
def test_a_game_is_dealt_ranked_and_restarted_in_its_grade(grade):
    play = Play("minesweeper", no_guess=True, grade=grade)
    play.do(ev.Open((4, 4)))
    search = play.rules.waiting(play.state)
    play.record(search.conclude(search.work(), 0))
    assert grade_of(play.state.layout, (4, 4))[0] == play.view["grade"] == grade
    score = stats.score(play.state)
    assert score.variant == f"no-guess-{grade}"
    assert RECORDS.level_title(score.level, score.variant) == f"Beginner, {grade} no-guess"
    assert RECORDS.rankings.categories_of(score) == [grade]
    assert grade in RECORDS.rankings.categories
    assert RECORDS.export(score)["no_guess"]
    assert play.rules.again(play.state, b"")[0].grade == grade
