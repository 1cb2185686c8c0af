"""The computer's Flags player. It is given the open board, and never the layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sapper.core.arrays import RowsLike, as_rows, plain
from sapper.core.chance import BOT_RANDOM
from sapper.core.grid import Grid, find
from sapper.flags.position import COVERED, MINES, MOVERS, OPPONENTS, Move


@dataclass(frozen=True, slots=True)
class Strategy:
    """Takes proved mines first, then opens the square with the best P(mine) − caution × P(0)."""

    caution: float = 0
    random_share: float = 0
    """The share of its moves that go to any square beside a number, even with a mine proved."""
    search_width: int = 0
    """If above 0, it searches this many squares with the network instead."""


STRATEGIES = {
    "easy": Strategy(random_share=0.3),
    "normal": Strategy(random_share=0.03),
    "hard": Strategy(caution=4),
    "expert": Strategy(search_width=18),
}
LEVELS = tuple(STRATEGIES)

BOMB_DRAWS = 200


def choose_move(
    rows: RowsLike,
    mines: int = MINES,
    my_bomb: bool = True,
    their_bomb: bool = True,
    level: str = "expert",
) -> Move:
    """The computer's move. `A` is a mine that the mover has found, and `B` the opponent's."""
    if level not in STRATEGIES:
        raise ValueError(f"The level must be one of {', '.join(LEVELS)}, not {level!r}.")
    marks, total = as_rows(rows), plain(mines)
    return choose_with(STRATEGIES[level], BOT_RANDOM, marks, total, my_bomb, their_bomb)


def choose_with(
    strategy: Strategy,
    rng: Random,
    rows: Sequence[str],
    mines: int,
    my_bomb: bool,
    their_bomb: bool,
) -> Move:
    from sapper.flags.bot import choices, network

    bombs = (bool(my_bomb), bool(their_bomb))
    root, proved = choices.analyse(rows, mines, bombs, network.load(network.MATCH), rng)
    if rng.random() < strategy.random_share:
        return _random_move(rows, rng)
    if proved:
        return proved[0]
    if strategy.search_width:
        root = root._replace(score=root.score._replace(searcher=1))
        return choices.by_search(root, strategy.search_width, BOMB_DRAWS)[0][1]
    return choices.by_heuristic(root, float(strategy.caution))


def _random_move(rows: Sequence[str], rng: Random) -> Move:
    grid, covered = Grid.of(rows), find(rows, COVERED)
    near = {square for number in find(rows, "12345678") for square in grid.around(number)}
    return Move(*rng.choice([square for square in covered if square in near] or covered))


def warm_up() -> None:
    """Compiles the kernels, or loads them from disk."""
    from sapper.core.jit import compiling

    rows = ["HHHHH", f"{OPPONENTS * 2}HH{MOVERS}"]
    with compiling():
        for level in ("hard", "expert"):
            for bomb in (False, True):
                choose_move(rows, 7, bomb, level=level)
