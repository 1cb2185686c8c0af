"""The next click of a lesson's exercise, for a player who is stuck."""

from collections.abc import Iterator, Sequence

from sapper.core.grid import Grid, Rows, Square, find
from sapper.core.i18n import msgid, tr
from sapper.minesweeper.school.exercise import Exercise, after_click, chord_opens, rows_after
from sapper.minesweeper.school.messages import Click, Suggestion
from sapper.minesweeper.state import COVERED
from sapper.solver.patterns import local_deductions

WORDS = {
    "dig": msgid("The ringed square is safe. Open it."),
    "flag": msgid("The marked square is a mine. Flag it."),
    "chord": msgid("The outlined number has all its flags. Click or tap it."),
    "guess": msgid("The ringed square has the least chance of a mine."),
    "start_again": msgid("Too few clicks are left to finish from here, so the board starts again."),
}


def suggest(exercise: Exercise, clicks: Sequence[Click], near: Sequence[Square] = ()) -> Suggestion:
    """Prefers a square beside those in `near`. Raises IllegalMoveError as `rows_after` does."""
    rows = rows_after(exercise, clicks)
    if exercise.task == "guess":
        return Suggestion(tr(WORDS["guess"]), Click("dig", min(exercise.targets)), [])
    if exercise.most_clicks:
        click = _first_of_plan(exercise, rows, exercise.most_clicks - len(clicks))
    else:
        click = _next_click(exercise, rows, near)
    if click is None:
        return Suggestion(tr(WORDS["start_again"]), None, [])
    numbers = [click.square] if click.kind == "chord" else _numbers_that_prove(rows, click.square)
    return Suggestion(tr(WORDS[click.kind]), click, numbers)


def _next_click(exercise: Exercise, rows: Rows, near: Sequence[Square]) -> Click:
    beside = {*near, *(at for square in near for at in Grid.of(rows).around(square))}
    right = sorted(_right_clicks(exercise, rows), key=lambda click: click.square not in beside)
    if exercise.task == "chord":
        return next(click for click in right if click.kind != "dig")
    return next(click for click in right if click.square in exercise.targets)


def _first_of_plan(exercise: Exercise, rows: Rows, clicks_left: int) -> Click | None:
    """A click that begins a way to finish in time. It tries them all, so keep the limit small."""
    for click in _right_clicks(exercise, rows):
        after = after_click(exercise, rows, click)
        if exercise.targets.isdisjoint(find(after, COVERED)):
            return click
        if clicks_left > 1 and _first_of_plan(exercise, after, clicks_left - 1):
            return click
    return None


def _right_clicks(exercise: Exercise, rows: Rows) -> Iterator[Click]:
    """Chords, then flags, then digs."""
    covered = find(rows, COVERED)
    chords = [at for at in Grid.of(rows) if at not in covered and chord_opens(rows, at)]
    for square in sorted(chords, key=lambda at: -len(chord_opens(rows, at))):
        yield Click("chord", square)
    for square in sorted(covered, key=lambda at: at not in exercise.mines):
        if exercise.proves(rows, square):
            yield Click("flag" if square in exercise.mines else "dig", square)


def _numbers_that_prove(rows: Rows, square: Square) -> list[Square]:
    proofs = (found for found in local_deductions(rows) if square in found.safe | found.mines)
    return next((sorted(proof.numbers) for proof in proofs), [])
