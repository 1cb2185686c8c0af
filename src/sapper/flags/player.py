"""The computer's Flags player. It is given the open board, and never the layout."""

from collections.abc import Sequence

from sapper.flags.position import COVERED, MINES, MOVERS, OPPONENTS, Move
from sapper.grid import find

LEVELS = ("easy", "normal", "hard", "expert")


def choose_move(
    rows: Sequence[str],
    mines: int = MINES,
    my_bomb: bool = True,
    their_bomb: bool = True,
    level: str = "expert",
) -> Move:
    from sapper.solver.analysis import chances

    odds = chances([line.replace(MOVERS, "*").replace(OPPONENTS, "*") for line in rows], mines)
    return Move(*max(find(rows, COVERED), key=lambda at: odds[at[0]][at[1]]))


def warm_up() -> None:
    """Compiles the kernels, or loads them from disk."""
    choose_move(["1H", "HH"], 1)
