"""Lays the mines that are still covered afresh, so that they fit the numbers."""

from random import Random

from sapper.core.grid import Rows, Square
from sapper.flags.events import CLAIMS
from sapper.solver.layout import MINE

_AS_MINES = str.maketrans(dict.fromkeys(CLAIMS, MINE))


def redraw_mines(rows: Rows, mines: int, rng: Random) -> tuple[Square, ...]:
    """All the mines, including those that have been found. It can raise TooHardError."""
    from sapper.solver import redraw  # It loads Numba.

    return redraw.redraw_mines([line.translate(_AS_MINES) for line in rows], mines, rng)
