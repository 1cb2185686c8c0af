"""How a puzzle starts, and what a player may write on it."""

from dataclasses import replace
from functools import partial

from sapper.core.game import BackgroundTask, IllegalMoveError
from sapper.core.grid import Grid, changes, paint, spell, to_runs
from sapper.puzzles import events as ev
from sapper.puzzles import lights
from sapper.puzzles.kinds import KINDS, make, parse_size
from sapper.puzzles.puzzle import BLANK, Clues, Difficulty, PuzzleError
from sapper.puzzles.state import State, read_marks

DAILY_SIDE = 10
DAILY_DIFFICULTY: Difficulty = "medium"


def start(options: ev.Options, secret: bytes) -> list[ev.Event]:
    grid = parse_size(options.size)
    return [ev.Ordered(secret.hex(), options.kind, grid.width, grid.height, options.difficulty)]


def start_daily(wish: ev.Daily) -> ev.Ordered:
    day = wish.day.isoformat()
    return ev.Ordered(f"daily {day}", wish.kind, DAILY_SIDE, DAILY_SIDE, DAILY_DIFFICULTY, day)


def start_loaded(game_id: str) -> list[ev.Event]:
    """The first events of a Light Up game ID, or PuzzleError. It searches, so it needs a worker."""
    clues = lights.from_game_id(game_id)
    if not lights.solve(clues):
        raise PuzzleError("This puzzle has no white square, so there is nothing to light.")
    grid = Grid.of(clues.rows)
    order = ev.Ordered("", clues.kind, grid.width, grid.height, None)
    return [order, ev.Printed(clues.rows, clues.total)]


def again(state: State, secret: bytes) -> list[ev.Event]:
    """The same clues on a clean sheet. The day stays with the first solving."""
    assert state.clues is not None
    return [replace(state.order, day=None), ev.Printed(state.clues.rows, state.clues.total)]


def printing(order: ev.Ordered) -> BackgroundTask:
    return BackgroundTask(partial(_print, order), lambda printed, _at_ms: [printed])


def _print(order: ev.Ordered) -> ev.Printed:
    assert order.difficulty is not None
    grid, seed = Grid(order.width, order.height), order.secret
    while True:
        try:
            clues = make(order.puzzle, grid, order.difficulty, seed).clues
        except PuzzleError:  # A rare seed gives no puzzle, and a player cannot choose another.
            seed += "+"
        else:
            return ev.Printed(clues.rows, clues.total)


def printed(state: State) -> Clues:
    if state.clues is None:
        raise IllegalMoveError("The puzzle is still being made.")
    return state.clues


def decide(state: State, command: ev.Command) -> list[ev.Event]:
    if state.solved:
        raise IllegalMoveError("This puzzle is solved, so the game is over.")
    clues, change = printed(state), _change(state, command)
    marks = read_marks(paint(state.marks, change.runs))
    return [change, ev.Solved()] if KINDS[clues.kind].judge(clues, marks).solved else [change]


def _change(state: State, command: ev.Command) -> ev.Marked | ev.Undone | ev.Redone:
    match command:
        case ev.Mark():
            return _mark(state, command)
        case ev.Clear():
            if not (runs := changes(state.marks, state.grid.filled(BLANK))):
                raise IllegalMoveError("There is nothing to clear.")
            return ev.Marked(runs)
        case ev.Undo():
            if not state.past:
                raise IllegalMoveError("There is nothing to undo.")
            return ev.Undone(changes(state.marks, state.past[-1]))
        case ev.Redo():
            if not state.future:
                raise IllegalMoveError("There is nothing to redo.")
            return ev.Redone(changes(state.marks, state.future[-1]))


def _mark(state: State, command: ev.Mark) -> ev.Marked:
    rows, grid = printed(state).rows, state.grid
    for row, col in command.squares:
        if (row, col) not in grid:
            raise IllegalMoveError(f"The puzzle has no {spell((row, col))}.")
        if rows[row][col] != BLANK:
            raise IllegalMoveError(f"Only a blank square takes a mark, not {spell((row, col))}.")
    changed = [(row, col) for row, col in command.squares if state.marks[row][col] != command.mark]
    if not changed:
        raise IllegalMoveError("That mark changes nothing.")
    joined = command.joined and bool(state.past)
    return ev.Marked(to_runs(dict.fromkeys(changed, command.mark)), joined)
