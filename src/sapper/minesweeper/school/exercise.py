"""An exercise is a position with a task. Lessons, drills and missed positions are all exercises.

    exercise = Exercise(rows, mines)         # The task is to open one square that is proved safe.
    exercise.position()                      # For the page to draw.
    judge(exercise, clicks)                  # The Verdict on the last click.

Nothing is kept between clicks: the page sends its right clicks so far, and then the new one.
A click is right only if the position proves it, so luck never passes. Judging takes milliseconds
on a small board. For a whole game's board, call it in a worker.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from sapper.core.game import IllegalMoveError
from sapper.core.grid import Grid, Rows, Square, find, paint, tally, to_runs
from sapper.core.i18n import msgid, tr
from sapper.minesweeper.school.layouts import fitting, mine_chances
from sapper.minesweeper.school.messages import Click, Position, Verdict
from sapper.minesweeper.state import COVERED, EXPLODED, FLAG
from sapper.solver.layout import MINE, NUMBERS, Layout

Task = Literal["dig_one", "dig_all", "flag_all", "solve", "clear", "chord", "guess"]
"""
- `dig_one`: open any square that is proved safe.
- `dig_all`, `flag_all`, `solve`: open, flag, or open and flag all that the first position proves.
- `clear`: open every square that has no mine. `chord`: do so by flags and chords alone.
- `guess`: pick a square with the least chance of a mine. It needs `counted`.
"""
WRONG_FLAG = "W"
WORDS = {
    "dig": msgid("Right, that square is safe."),
    "flag": msgid("Right, that is a mine."),
    "chord": msgid("The chord opened the rest."),
    "may_be_mine": msgid("That square could be a mine. These mines fit every number."),
    "may_be_safe": msgid("That square could be safe. These mines fit every number without it."),
    "is_mine": msgid("That square must be a mine, as it is here. To flag it, choose Flag first."),
    "is_safe": msgid("That square cannot be a mine. These mines fit every number without it."),
    "open": msgid("That square is already open. Choose a covered one."),
    "flagged": msgid("That flag is right, so it stays."),
    "no_chord": msgid("A chord needs a number with all its flags, and a covered square beside it."),
    "only_chords": msgid("This time, open squares by chording: click or tap the number itself."),
    "out_of_clicks": msgid(
        "Those were all safe, but the clicks have run out. There is a shorter way."
    ),
    "best_guess": msgid("No square is safer: the chance of a mine there is {chance:.0%}."),
    "worse_guess": msgid(
        "The chance of a mine there is {chance:.0%}, but another square has {best:.0%}."
    ),
}


@dataclass(frozen=True)
class Exercise:
    rows: Rows
    """Numbers, `H` for covered, `F` for a flag, which must be right, and `*` for a shown mine."""
    mines: frozenset[Square]
    """Where all the mines really are. It gives an opened square its number."""
    task: Task = "dig_one"
    counted: bool = False
    """Whether the player is told the total, so that a proof may use it."""
    most_clicks: int | None = None

    @cached_property
    def layout(self) -> Layout:
        return Layout(len(self.rows[0]), len(self.rows), self.mines)

    @cached_property
    def targets(self) -> frozenset[Square]:
        """The squares that the task is about. For `dig_one` and `guess`, any one will do."""
        covered = set(find(self.rows, COVERED))
        if self.task == "guess":
            chances = mine_chances(self.rows, len(self.mines))
            return frozenset(at for at in covered if chances[at] == min(chances.values()))
        if self.task == "flag_all":
            covered &= self.mines
        elif self.task != "solve":
            covered -= self.mines
        if self.task in ("clear", "chord"):
            return frozenset(covered)
        return frozenset(square for square in covered if self.proves(self.rows, square))

    def position(self, rows: Rows | None = None, clicks: int = 0) -> Position:
        rows = rows or self.rows
        mines_left = len(self.mines) - tally(rows, FLAG + MINE) if self.counted else None
        return Position(rows, mines_left, self.most_clicks and self.most_clicks - clicks)

    def proves(self, rows: Rows, square: Square) -> bool:
        """Whether these rows leave no doubt about what a covered square holds."""
        return self.example(rows, square, square not in self.mines) is None

    def example(self, rows: Rows, square: Square, mine: bool) -> frozenset[Square] | None:
        """The mines of a layout that fits these rows, with or without a mine on this square."""
        return fitting(rows, len(self.mines) if self.counted else None, {square: mine}).example


def judge(exercise: Exercise, clicks: Sequence[Click]) -> Verdict:
    """The verdict on the last click. Raises IllegalMoveError unless all before it were `right`."""
    if not clicks:
        raise IllegalMoveError("Send at least one click.", "no_clicks")
    *earlier, last = clicks
    return _judge_click(exercise, rows_after(exercise, earlier), last, len(earlier))


def rows_after(exercise: Exercise, clicks: Sequence[Click]) -> Rows:
    """The board after these clicks. Raises IllegalMoveError unless each of them is `right`."""
    rows = exercise.rows
    for made, click in enumerate(clicks):
        verdict = _judge_click(exercise, rows, click, made)
        if verdict.outcome != "right":
            raise IllegalMoveError(
                "Those clicks do not fit this exercise. Reload the page.", "clicks_do_not_fit"
            )
        rows = verdict.position.rows
    return rows


def chord_opens(rows: Rows, square: Square) -> list[Square]:
    """The squares that a chord here opens, if any."""
    around = {(row, col): rows[row][col] for row, col in Grid.of(rows).around(square)}
    flags = sum(mark in FLAG + MINE for mark in around.values())
    full = rows[square[0]][square[1]] == str(flags)
    return [at for at, mark in around.items() if full and mark == COVERED]


def after_click(exercise: Exercise, rows: Rows, click: Click) -> Rows:
    """The board after a click that is known to be right."""
    if click.kind == "flag":
        return paint(rows, [(*click.square, FLAG)])
    squares = chord_opens(rows, click.square) if click.kind == "chord" else [click.square]
    return paint(rows, to_runs(exercise.layout.uncover(rows, squares, COVERED)))


def _judge_click(exercise: Exercise, rows: Rows, click: Click, made: int) -> Verdict:
    if click.square not in Grid.of(rows):
        raise IllegalMoveError("That square is not on the board.", "off_board")
    before = exercise.position(rows, made)
    if reason := _why_idle(exercise, rows, click):
        return Verdict("idle", tr(WORDS[reason]), before)
    if click.kind == "dig" and exercise.task == "guess":
        return _judge_guess(exercise, before, click.square)
    if click.kind != "chord" and (refutation := _refute(exercise, before, click)):
        return refutation
    after = exercise.position(after_click(exercise, rows, click), made + 1)
    if exercise.task == "dig_one":
        done = click.kind != "flag"
    else:
        done = exercise.targets.isdisjoint(find(after.rows, COVERED))
    if not done and after.clicks_left == 0:
        return Verdict("out_of_clicks", tr(WORDS["out_of_clicks"]), after)
    return Verdict("done" if done else "right", tr(WORDS[click.kind]), after)


def _why_idle(exercise: Exercise, rows: Rows, click: Click) -> str | None:
    mark = rows[click.square[0]][click.square[1]]
    if click.kind == "chord":
        if chord_opens(rows, click.square):
            return None
        return "no_chord" if exercise.task == "chord" or exercise.most_clicks else "open"
    if mark != COVERED:
        return "open" if mark in NUMBERS + MINE else "flagged"
    return "only_chords" if click.kind == "dig" and exercise.task == "chord" else None


def _refute(exercise: Exercise, position: Position, click: Click) -> Verdict | None:
    rows, digs = position.rows, click.kind == "dig"
    if (mines := exercise.example(rows, click.square, mine=digs)) is None:
        return None
    marks = dict.fromkeys(find(rows, FLAG), COVERED)
    marks |= {mine: FLAG if mine in marks else MINE for mine in mines}
    marks[click.square] = EXPLODED if digs else WRONG_FLAG
    if exercise.example(rows, click.square, mine=not digs) is None:
        reason = "is_mine" if digs else "is_safe"
    else:
        reason = "may_be_mine" if digs else "may_be_safe"
    return Verdict("wrong", tr(WORDS[reason]), position, paint(rows, to_runs(marks)))


def _judge_guess(exercise: Exercise, position: Position, square: Square) -> Verdict:
    chances, grid = mine_chances(position.rows, len(exercise.mines)), Grid.of(position.rows)
    table = [[chances.get((r, c), 0.0) for c in range(grid.width)] for r in range(grid.height)]
    chance, best = chances[square], min(chances.values())
    verdict = Verdict("done", tr(WORDS["best_guess"], chance=chance), position, chances=table)
    if chance == best:
        return verdict
    words = tr(WORDS["worse_guess"], chance=chance, best=best)
    return replace(verdict, outcome="wrong", words=words)
