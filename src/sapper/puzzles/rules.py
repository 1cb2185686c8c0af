"""How a puzzle starts, and what a player may write on it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sapper.core.game import BackgroundTask, IllegalMoveError
from sapper.core.grid import Grid, changes, paint, to_runs
from sapper.core.i18n import tr
from sapper.puzzles import events as ev
from sapper.puzzles.lights import board as lights
from sapper.puzzles.lights.game_id import from_game_id
from sapper.puzzles.lights.search import solve
from sapper.puzzles.mines import rules as mines
from sapper.puzzles.puzzle import (
    BLANK,
    Clues,
    Difficulty,
    KindName,
    Marks,
    Progress,
    Puzzle,
    PuzzleError,
    parse_size,
)
from sapper.puzzles.state import State, read_marks

DAILY_SIDE = 10
DAILY_DIFFICULTY: Difficulty = "medium"

Generator = Callable[[KindName, Grid, Difficulty, str], Puzzle]
"""Makes the puzzle of a seed. It runs in a worker process, so it must be picklable."""


def start(options: ev.Options, secret: bytes) -> list[ev.Event]:
    grid = parse_size(options.size)
    return [ev.Created(secret.hex(), options.kind, grid.width, grid.height, options.difficulty)]


def start_daily(daily: ev.Daily) -> ev.Created:
    day = daily.day.isoformat()
    return ev.Created(f"daily {day}", daily.kind, DAILY_SIDE, DAILY_SIDE, DAILY_DIFFICULTY, day)


def start_loaded(game_id: str) -> list[ev.Event]:
    """The first events of a Light Up game ID, or PuzzleError. It searches, so it needs a worker."""
    clues = from_game_id(game_id)
    if not solve(clues):
        raise PuzzleError(tr("This puzzle has no white square, so there is nothing to light."))
    grid = Grid.of(clues.rows)
    setup = ev.Created("", clues.kind, grid.width, grid.height, None)
    return [setup, ev.CluesSet(clues.rows, clues.total)]


def again(state: State, secret: bytes) -> list[ev.Event]:
    """The same clues with no marks. Only the first game counts as the puzzle of the day."""
    assert state.clues is not None
    return [replace(state.setup, day=None), ev.CluesSet(state.clues.rows, state.clues.total)]


def generation_task(setup: ev.Created, generate: Generator) -> BackgroundTask:
    return BackgroundTask(partial(_generate_clues, setup, generate), lambda event, _at_ms: [event])


def _generate_clues(setup: ev.Created, generate: Generator) -> ev.CluesSet:
    assert setup.difficulty is not None
    grid, seed = Grid(setup.width, setup.height), setup.secret
    while True:
        try:
            clues = generate(setup.puzzle, grid, setup.difficulty, seed).clues
        except PuzzleError:  # A rare seed gives no puzzle, and a player cannot choose another.
            seed += "+"
        else:
            return ev.CluesSet(clues.rows, clues.total)


def require_clues(clues: Clues | None) -> Clues:
    if clues is None:
        raise IllegalMoveError("The puzzle is still being made.", "puzzle_not_ready")
    return clues


def check_marks(clues: Clues, marks: Marks) -> Progress:
    check = mines.check_marks if clues.kind == "mines" else lights.check_marks
    return check(clues, marks)


def decide(state: State, command: ev.Command) -> list[ev.Event]:
    if state.solved:
        raise IllegalMoveError("This puzzle is solved, so the game is over.", "game_over")
    clues, change = require_clues(state.clues), _change(state, command)
    marks = read_marks(paint(state.marks, change.runs))
    return [change, ev.Solved()] if check_marks(clues, marks).solved else [change]


def _change(state: State, command: ev.Command) -> ev.Marked | ev.Undone | ev.Redone:
    match command:
        case ev.Mark():
            return _mark(state, command)
        case ev.Clear():
            if not (runs := changes(state.marks, state.grid.filled(BLANK))):
                raise IllegalMoveError("There is nothing to clear.", "nothing_to_clear")
            return ev.Marked(runs)
        case ev.Undo():
            if not state.past:
                raise IllegalMoveError("There is nothing to undo.", "nothing_to_undo")
            return ev.Undone(changes(state.marks, state.past[-1]))
        case ev.Redo():
            if not state.future:
                raise IllegalMoveError("There is nothing to redo.", "nothing_to_redo")
            return ev.Redone(changes(state.marks, state.future[-1]))


def _mark(state: State, command: ev.Mark) -> ev.Marked:
    rows, grid = require_clues(state.clues).rows, state.grid
    for row, col in command.squares:
        if (row, col) not in grid:
            raise IllegalMoveError(
                "The puzzle has no row {row}, column {column}.",
                "off_board",
                row=row + 1,
                column=col + 1,
            )
        if rows[row][col] != BLANK:
            raise IllegalMoveError(
                "Only a blank square takes a mark, not row {row}, column {column}.",
                "not_blank",
                row=row + 1,
                column=col + 1,
            )
    changed = [(row, col) for row, col in command.squares if state.marks[row][col] != command.mark]
    if not changed:
        raise IllegalMoveError("That mark changes nothing.", "no_change")
    joined = command.joined and bool(state.past)
    return ev.Marked(to_runs(dict.fromkeys(changed, command.mark)), joined)
