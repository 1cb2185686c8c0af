"""Runs the solver outside any game: to analyse a position, or to play a demonstration.

It loads NumPy and Numba only when a function is called.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sapper.core.grid import Square, paint, tally, to_runs
from sapper.minesweeper.generator import generate
from sapper.minesweeper.lessons import guessing_lesson
from sapper.minesweeper.messages import Demonstration, DemonstrationStep, Study
from sapper.minesweeper.sizes import Size
from sapper.minesweeper.state import COVERED, EXPLODED, FLAG
from sapper.solver.layout import MINE, Layout
from sapper.solver.naming import pattern_of


def study(rows: Sequence[str], mines: int) -> Study:
    """Raises ImpossibleError or TooHardError."""
    known = _solve(rows, mines)
    if not known.moves:
        return known
    row, col = known.moves[0]
    if not known.safe:
        return replace(known, lesson=guessing_lesson(known.probability[row][col]))
    pattern = pattern_of(rows, (row, col))
    return replace(known, pattern=pattern, lesson=pattern)


def _solve(rows: Sequence[str], mines: int) -> Study:
    from sapper.solver.analysis import analyse, best_moves

    analysis = analyse(rows, mines)
    moves = analysis.safe or best_moves(rows, mines)
    return Study(analysis.chances, moves, analysis.safe, analysis.mines)


def demonstrate(size: Size, seed: int | None = None) -> Demonstration:
    """A whole game by the computer, with a safe first click. Raises TooHardError."""
    from sapper.solver.analysis import first_click

    first = first_click(size.width, size.height, False)
    layout = generate(size.width, size.height, size.mines, first, seed=seed)
    steps = list(_play(layout, first))
    won = steps[-1].square not in layout.mines
    flags = {square for step in steps for square in step.flags}
    mines = {square: FLAG if won or square in flags else MINE for square in layout.mines}
    clicks = [run for step in steps for run in step.runs]
    return Demonstration(
        size, steps, won, paint(size.grid.filled(COVERED), [*to_runs(mines), *clicks])
    )


def _play(layout: Layout, first: Square) -> Iterator[DemonstrationStep]:
    mines, last = len(layout.mines), first
    rows = layout.grid.filled(COVERED)
    runs = to_runs(layout.uncover(rows, [first], COVERED))
    yield DemonstrationStep("first", first, runs, [], None)
    rows = paint(rows, runs)
    while tally(rows, COVERED + FLAG) > mines:
        known = _solve(rows, mines)
        moves = known.moves
        flags = [(row, col) for row, col in known.mines if rows[row][col] != FLAG]
        rows = paint(rows, [(*square, FLAG) for square in flags])
        while moves := [(row, col) for row, col in moves if rows[row][col] == COVERED]:
            last = _nearest(moves, last)
            hit = last in layout.mines
            runs = to_runs({last: EXPLODED} if hit else layout.uncover(rows, [last], COVERED))
            if known.safe:
                yield DemonstrationStep("safe", last, runs, flags, None)
            else:
                yield DemonstrationStep("guess", last, runs, flags, known)
            if hit:
                return
            rows, flags = paint(rows, runs), []


def _nearest(squares: list[Square], to: Square) -> Square:
    """The computer clicks near its last click, so that a watcher can follow it."""
    return min(squares, key=lambda square: (square[0] - to[0]) ** 2 + (square[1] - to[1]) ** 2)
