"""Records games to train on: python -m tools.guesses.record FOLDER FIRST_SEED END_SEED

Each seed gives one file. A guess never loses here: the mines are drawn again until it is safe,
and training multiplies by its exact safety, which has far less noise than a loss.
"""

import sys
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, compiling
from sapper.solver.count import count
from sapper.solver.features import outcomes
from sapper.solver.guess import Shortlist, shortlist
from sapper.solver.sample import draw_layout, seed_draws
from tools.guesses.games import (
    CORNER,
    MINES,
    STRIDE,
    WIDE_MARGIN,
    click,
    deal,
    exact_chance,
    is_early,
    shown,
)

GAMES, EXPLORED, EXACT_LAYOUTS = 5000, 0.3, 600


def record(seed: int, games: int = GAMES) -> dict[str, Array]:
    """For each guess: its outcomes, the one that came, and the game's value if it was the last."""
    rng, guesses, endings = np.random.default_rng(seed), [], []
    early: dict[bytes, Shortlist] = {}
    seed_draws(seed)
    for _ in range(games):
        board, mined = deal(rng)
        ending = click(board, mined, CORNER)
        while ending is None:
            explores = rng.random() < EXPLORED
            if is_early(board):
                if (key := board.tobytes()) not in early:
                    early[key] = shortlist(board, STRIDE, MINES, WIDE_MARGIN)
                listed = early[key]
            else:
                listed = shortlist(board, STRIDE, MINES, WIDE_MARGIN * explores, EXACT_LAYOUTS)
            at = int(listed.squares[rng.integers(len(listed.squares)) if explores else 0])
            while mined[at]:
                mined = draw_layout(count(board, STRIDE, MINES), board)
            shares, features = outcomes(board, STRIDE, MINES, listed.log_layouts, at)
            guesses.append((shares, features.astype(np.float16), shown(board, mined, at)))
            ending = click(board, mined, at)
            if ending is None:
                ending = exact_chance(board, EXACT_LAYOUTS)
            endings.append(np.nan if ending is None else ending)
    columns = map(np.array, (*zip(*guesses, strict=True), endings))
    return dict(zip(("shares", "features", "shown", "endings"), columns, strict=True))


if __name__ == "__main__":
    with compiling():
        for number in range(int(sys.argv[2]), int(sys.argv[3])):
            np.savez(Path(sys.argv[1]) / f"{number}.npz", allow_pickle=False, **record(number))
