"""The computer players that others are measured against, by name."""

from collections.abc import Callable, Sequence

from sapper.core.grid import Square, find
from sapper.minesweeper.bot import choose_moves
from sapper.minesweeper.state import COVERED


def safest_moves(rows: Sequence[str], mines: int) -> list[Square]:
    """The lowest chance of a mine, with no thought for what a square would reveal."""
    from sapper.solver.analysis import analyse
    from sapper.solver.errors import TooHardError

    try:
        analysis = analyse(rows, mines)
    except TooHardError:
        return find(rows, COVERED)[:1]  # With no chances to go by, it guesses blind.
    chances = analysis.chances
    return analysis.safe or [min(find(rows, COVERED), key=lambda at: chances[at[0]][at[1]])]


BASELINES: dict[str, Callable[[Sequence[str], int], list[Square]]] = {
    "expert": choose_moves,
    "safest": safest_moves,
}
