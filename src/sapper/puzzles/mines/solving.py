"""The solution of any Mines puzzle: by steps, and by the exact count where they run out."""

from sapper.core.grid import Square
from sapper.puzzles.mines.rules import judge
from sapper.puzzles.mines.sheet import THREE, Sheet
from sapper.puzzles.puzzle import BLANK, Clues, Marks, PuzzleError
from sapper.solver.errors import ImpossibleError, TooHardError

NO_SOLUTION = "This puzzle has no solution."


def solve(clues: Clues) -> frozenset[Square]:
    if clues.total is None:
        raise PuzzleError("A Mines puzzle needs its total of mines.")
    sheet = Sheet.of(clues.rows, Marks())
    sheet.work(THREE)
    mines = frozenset(sheet.mines)
    if sheet.open and len(mines) < clues.total:
        mines = _by_count(clues, clues.total)
    if not judge(clues, Marks(mines)).solved:
        raise PuzzleError(NO_SOLUTION)
    return mines


def _by_count(clues: Clues, total: int) -> frozenset[Square]:
    from sapper.solver.analysis import analyse  # No puzzle that Sapper sets needs the compiler.

    try:
        mines = analyse([line.replace(BLANK, "H") for line in clues.rows], total).mines
    except ImpossibleError:
        raise PuzzleError(NO_SOLUTION) from None
    except TooHardError:
        raise PuzzleError("This puzzle has too many linked numbers to be solved.") from None
    if len(mines) < total:
        raise PuzzleError("This puzzle has more than one solution.")
    return frozenset(mines)
