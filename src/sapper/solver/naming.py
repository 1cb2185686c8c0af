"""Which pattern decides one square. It reads only nearby numbers where they are enough."""

from collections.abc import Sequence, Set

from sapper.core.grid import Grid, Square
from sapper.solver.cores import CoreSearch
from sapper.solver.layout import MINE, NUMBERS
from sapper.solver.patterns import BUDGET, Pattern, deductions_from, local_deductions
from sapper.solver.steps import COVERED, Clue, Clues, read_clues

REACH = 5
"""A pair lies within 3 squares of what it decides, and the numbers that reduce it within 5."""


def pattern_of(rows: Sequence[str], square: Square, *, mine: bool = False) -> Pattern:
    """The easiest pattern that decides a square, which must be provably safe, or else a `mine`."""
    grid = Grid.of(rows)
    if not mine and any(_is_full(rows, grid, number) for number in grid.around(square)):
        return "full"
    clues = read_clues(rows)
    row, col = square
    near = {
        at: clue for at, clue in clues.items() if max(abs(at[0] - row), abs(at[1] - col)) <= REACH
    }
    for some in (near, clues):
        for deduction in deductions_from(rows, some):
            if square in deduction.safe or square in deduction.mines:
                return deduction.pattern
    search = CoreSearch(_inverted(clues) if mine else clues, BUDGET)
    return "chains" if search.core(square) else "counting"


def easiest_missed(
    rows: Sequence[str], safe: Sequence[Square], opened: Set[Square]
) -> Pattern | None:
    """The easiest pattern that proves one of the `safe` squares, or one of the `opened` mines."""
    for deduction in local_deductions(rows):
        if deduction.safe or deduction.mines & opened:
            return deduction.pattern
    clues = read_clues(rows)
    mines = [(row, col) for row, col in sorted(opened) if rows[row][col] != MINE]
    searches = (CoreSearch(clues, BUDGET), safe), (CoreSearch(_inverted(clues), BUDGET), mines)
    if any(search.core(square) for search, squares in searches for square in squares):
        return "chains"
    return "counting" if safe or mines else None


def _is_full(rows: Sequence[str], grid: Grid, number: Square) -> bool:
    """Whether this is a number all of whose mines are shown, or belong to starved numbers."""
    mark = rows[number[0]][number[1]]
    if mark not in NUMBERS:
        return False
    return int(mark) == sum(
        rows[row][col] == MINE or any(_is_starved(rows, grid, at) for at in grid.around((row, col)))
        for row, col in _unopened(rows, grid, number)
    )


def _is_starved(rows: Sequence[str], grid: Grid, number: Square) -> bool:
    mark = rows[number[0]][number[1]]
    return mark in NUMBERS and int(mark) == len(_unopened(rows, grid, number))


def _unopened(rows: Sequence[str], grid: Grid, number: Square) -> list[Square]:
    return [(row, col) for row, col in grid.around(number) if rows[row][col] in COVERED + MINE]


def _inverted(clues: Clues) -> Clues:
    """Swaps mines and safe squares, so that a search for safe squares finds mines."""
    return {at: Clue(clue.squares, len(clue.squares) - clue.mines) for at, clue in clues.items()}
