"""What the printed numbers ask of the marks."""

from sapper.core.grid import Grid, Rows, Square, find
from sapper.puzzles.puzzle import BLANK, Clues, Marks, Progress
from sapper.solver.layout import NUMBERS


def numbers(rows: Rows) -> dict[Square, int]:
    return {(row, col): int(rows[row][col]) for row, col in find(rows, NUMBERS)}


def check_marks(clues: Clues, marks: Marks) -> Progress:
    grid, blanks = Grid.of(clues.rows), set(find(clues.rows, BLANK))
    placed = blanks.intersection(marks.placed)
    possible = placed | blanks.difference(marks.ruled_out)
    printed, broken, met = numbers(clues.rows), set(), set()
    for number, wanted in printed.items():
        around = grid.around(number)
        mines = len(placed.intersection(around))
        if mines == wanted:
            met.add(number)
        elif mines > wanted or len(possible.intersection(around)) < wanted:
            broken.add(number)
    solved = len(met) == len(printed) and clues.total in (None, len(placed))
    return Progress(frozenset(broken), frozenset(met), frozenset(), solved)
