"""The solver's public functions. They import it when called, because Numba is slow to import."""

from sapper.core.arrays import RowsLike, as_rows
from sapper.core.grid import Square


def probabilities(rows: RowsLike, mines: int) -> list[list[float]]:
    """The exact chance of a mine on each square: 0.0 where opened, 0 or 1 only where proved.

    Flags count as covered. Raises ValueError if no layout fits, or past the work budget.
    """
    from sapper.solver.analysis import chances

    return chances(as_rows(rows), mines)


def choose_moves(rows: RowsLike, mines: int) -> list[Square]:
    """Every square that is proved safe, or else the one best guess. Empty if the game is won."""
    from sapper.solver.analysis import best_moves

    return best_moves(as_rows(rows), mines)
