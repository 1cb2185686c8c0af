"""A puzzle in play, and how each event changes it."""

from dataclasses import dataclass, replace
from typing import assert_never

from sapper.core.grid import Grid, Rows, find, paint
from sapper.puzzles import events as ev
from sapper.puzzles.puzzle import BLANK, Clues, Marks

UNDO_DEPTH = 1000


@dataclass(frozen=True, slots=True)
class State:
    setup: ev.Created
    marks: Rows
    clues: Clues | None = None
    """None until a worker has made the puzzle. The solution is never kept."""
    past: tuple[Rows, ...] = ()
    future: tuple[Rows, ...] = ()
    solved: bool = False

    @property
    def grid(self) -> Grid:
        return Grid.of(self.marks)


def read_marks(rows: Rows) -> Marks:
    return Marks(frozenset(find(rows, ev.PLACED)), frozenset(find(rows, ev.RULED_OUT)))


def begin(event: ev.Event) -> State:
    assert isinstance(event, ev.Created)
    return State(event, Grid(event.width, event.height).filled(BLANK))


def apply(state: State, event: ev.Event) -> State:
    marks, past, future = state.marks, state.past, state.future
    match event:
        case ev.Created():
            return begin(event)
        case ev.CluesSet(rows, total):
            return replace(state, clues=Clues(state.setup.puzzle, rows, total))
        case ev.Marked(runs, joined):
            past = past if joined else (*past, marks)[-UNDO_DEPTH:]
            return replace(state, marks=paint(marks, runs), past=past, future=())
        case ev.Undone(runs):
            return replace(state, marks=paint(marks, runs), past=past[:-1], future=(*future, marks))
        case ev.Redone(runs):
            return replace(state, marks=paint(marks, runs), past=(*past, marks), future=future[:-1])
        case ev.Solved():
            return replace(state, solved=True)
        case _:
            assert_never(event)
