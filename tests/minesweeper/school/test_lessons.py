"""Every lesson's board, checked against the exact solver."""

import pytest

from sapper.core.game import IllegalMoveError
from sapper.core.grid import Grid, find
from sapper.minesweeper.school.exercise import Exercise, judge
from sapper.minesweeper.school.layouts import mine_chances
from sapper.minesweeper.school.lessons import LESSONS
from sapper.minesweeper.school.messages import Click
from sapper.minesweeper.school.show_me import suggest
from sapper.solver.analysis import analyse
from sapper.solver.errors import ImpossibleError
from sapper.solver.layout import NUMBERS, Layout
from sapper.solver.patterns import PATTERNS, deductions

STEPS = {
    f"{slug}/{number}": step
    for slug, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}
every_step = pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)


def fits(rows, mines):
    laid = Layout(len(rows[0]), len(rows), frozenset(mines)).rows
    return all(laid[row][col] == rows[row][col] for row, col in find(rows, NUMBERS))


def proved(exercise):
    """By the solver. Where the total is not given, a square must be proved for every total."""
    totals = (
        [len(exercise.mines)] if exercise.counted else range(len(find(exercise.rows, "HF")) + 1)
    )
    answers = []
    for total in totals:
        try:
            analysis = analyse(exercise.rows, total)
        except ImpossibleError:
            continue
        answers.append(
            {Click("dig", at) for at in analysis.safe}
            | {Click("flag", at) for at in analysis.mines}
        )
    return set.intersection(*answers)


def test_every_pattern_has_a_lesson_in_order_of_difficulty():
    assert tuple(slug for slug in LESSONS if slug in PATTERNS) == PATTERNS


@every_step
def test_a_board_shows_true_numbers_and_proved_flags(step):
    exercise = step.exercise
    assert fits(exercise.rows, exercise.mines)
    assert {Click("flag", at) for at in find(exercise.rows, "F")} <= proved(exercise)
    assert set(step.outlined) <= set(find(exercise.rows, NUMBERS))


@every_step
def test_a_click_is_right_only_if_the_solver_proves_it(step):
    exercise, right = step.exercise, proved(step.exercise)
    kinds = ["flag"] if exercise.task in ("guess", "chord") else ["dig", "flag"]
    for click in (Click(kind, at) for kind in kinds for at in find(exercise.rows, "H")):
        verdict = judge(exercise, [click])
        assert (verdict.outcome != "wrong") == (click in right)
        if verdict.outcome == "wrong":
            mines = find(verdict.counterexample, "*FX")
            assert fits(exercise.rows, mines)
            assert (click.square in mines) == (click.kind == "dig")
            assert not exercise.counted or len(mines) == len(exercise.mines)


@pytest.mark.parametrize("name", [name for name in STEPS if STEPS[name].exercise.task == "guess"])
def test_a_guess_is_right_only_with_the_solvers_best_chance(name):
    exercise = STEPS[name].exercise
    analysis = analyse(exercise.rows, len(exercise.mines))
    chances = {(row, col): analysis.chances[row][col] for row, col in find(exercise.rows, "H")}
    assert not analysis.safe
    assert mine_chances(exercise.rows, len(exercise.mines)) == pytest.approx(
        chances | dict.fromkeys(find(exercise.rows, "F"), 1)
    )
    for square, chance in chances.items():
        best = chance == pytest.approx(min(chances.values()))
        assert judge(exercise, [Click("dig", square)]).outcome == ("done" if best else "wrong")


@every_step
def test_show_me_leads_to_the_end(step):
    clicks, outcome = [], "right"
    while outcome == "right":
        clicks.append(suggest(step.exercise, clicks, step.outlined).click)
        outcome = judge(step.exercise, clicks).outcome
    assert outcome == "done"


@pytest.mark.parametrize("name", [name for name in STEPS if name.split("/")[0] in PATTERNS[2:]])
def test_a_patterns_lesson_needs_that_pattern(name):
    pattern, exercise = name.split("/")[0], STEPS[name].exercise
    found = deductions(exercise.rows, len(exercise.mines), exact=True)

    def settled_by(patterns):
        squares = {at for it in found if it.pattern in patterns for at in it.safe | it.mines}
        return squares & exercise.targets

    easier = settled_by(PATTERNS[: PATTERNS.index(pattern)])
    assert settled_by([pattern]) - easier
    assert not (exercise.task == "dig_one" and easier)


@pytest.mark.parametrize("step", LESSONS["efficiency"].steps)
def test_no_shorter_way_clears_an_efficiency_board(step):
    it = step.exercise
    shorter = Exercise(it.rows, it.mines, it.task, most_clicks=it.most_clicks - 1)
    assert suggest(shorter, []).click is None


def test_a_wasted_click_runs_out_of_clicks():
    exercise = LESSONS["efficiency"].steps[0].exercise
    flag = Click("flag", (0, 1))
    assert judge(exercise, [flag, Click("dig", (0, 2))]).outcome == "out_of_clicks"


def test_the_chording_lesson_takes_no_plain_click():
    exercise = LESSONS["chording"].steps[0].exercise
    outcomes = {judge(exercise, [Click("dig", at)]).outcome for at in Grid.of(exercise.rows)}
    assert outcomes == {"idle"}


@pytest.mark.parametrize(
    ("squares", "code"),
    [([], "no_clicks"), ([(-1, 0)], "off_board"), ([(1, 0), (1, 2)], "clicks_do_not_fit")],
)
def test_clicks_that_no_page_would_send_are_refused(squares, code):
    with pytest.raises(IllegalMoveError) as refusal:
        judge(LESSONS["1-1"].steps[0].exercise, [Click("dig", at) for at in squares])
    assert refusal.value.code == code
