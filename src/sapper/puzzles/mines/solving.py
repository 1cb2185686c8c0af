"""The solution of any Mines puzzle: by steps, and by the exact count where they run out."""

from sapper.core.grid import Square
from sapper.core.i18n import msgid, tr
from sapper.puzzles.mines.reasoning import THREE, Deducer
from sapper.puzzles.mines.rules import check_marks
from sapper.puzzles.puzzle import BLANK, Clues, Marks, PuzzleError
from sapper.solver.errors import ImpossibleError, TooHardError

NO_SOLUTION = msgid("This puzzle has no solution.")


def solve(clues: Clues) -> frozenset[Square]:
    if clues.total is None:
        raise PuzzleError(tr("A Mines puzzle needs its total of mines."))
    deducer = Deducer.of(clues.rows, Marks())
    deducer.deduce(THREE)
    mines = frozenset(deducer.mines)
    if deducer.undecided and len(mines) < clues.total:
        mines = _by_count(clues, clues.total)
    if not check_marks(clues, Marks(mines)).solved:
        raise PuzzleError(tr(NO_SOLUTION))
    return mines


def _by_count(clues: Clues, total: int) -> frozenset[Square]:
    from sapper.solver.analysis import analyse  # No puzzle that Sapper makes needs the compiler.

    try:
        mines = analyse([line.replace(BLANK, "H") for line in clues.rows], total).mines
    except ImpossibleError:
        raise PuzzleError(tr(NO_SOLUTION)) from None
    except TooHardError:
        raise PuzzleError(tr("This puzzle has too many linked numbers to be solved.")) from None
    if len(mines) < total:
        raise PuzzleError(tr("This puzzle has more than one solution."))
    return frozenset(mines)
