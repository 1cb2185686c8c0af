"""Plays expert games with and without the correction, on the same layouts.

    python -m tools.guesses.compare FOLDER FIRST_SEED END_SEED

Each seed is 5,000 games and one file. A seed whose file exists is not played again, so a run can be
resumed, or shared between processes by ranges. It ends with the figures for its whole range.
"""

import sys
from pathlib import Path

import numpy as np

from sapper.core.jit import Array, compiling
from sapper.solver.correction import best_corrected
from sapper.solver.features import outcomes
from sapper.solver.guess import MARGIN, Shortlist, shortlist
from sapper.solver.value import network, win_chances
from tools.guesses.games import CORNER, MINES, STRIDE, click, deal, is_early, shown

GAMES = 5000
Choices = dict[bytes, tuple[int, Shortlist]]
"""For a board, the corrected guess, and the shortlist that begins with the uncorrected one."""


def play_pair(board: Array, mined: Array, early: Choices) -> list[tuple[float, float]]:
    """For the corrected player and then the other: 1 for a win, and the luck of its guesses."""
    late: Choices = {}
    lucks: dict[tuple[bytes, int], float] = {}
    results = []
    for corrected in (True, False):
        seen, at, luck = board.copy(), CORNER, 0.0
        while (result := click(seen, mined, at)) is None:
            choices, key = early if is_early(seen) else late, seen.tobytes()
            if key not in choices:
                listed = shortlist(seen, STRIDE, MINES, MARGIN * (corrected or choices is early))
                choices[key] = best_corrected(seen, STRIDE, MINES, *listed), listed
            at, listed = choices[key]
            at = at if corrected else int(listed.squares[0])
            if (key, at) not in lucks:
                lucks[key, at] = luck_of(seen, mined, at, listed.log_layouts)
            luck += lucks[key, at]
        results.append((result, luck))
    return results


def luck_of(board: Array, mined: Array, at: int, log_layouts: float) -> float:
    """The value of what a guess finds, less its expected value. The mean of this is zero."""
    shares, features = outcomes(board, STRIDE, MINES, log_layouts, at)
    values = win_chances(network(), features)
    return float((0 if mined[at] else values[shown(board, mined, at)]) - shares @ values)


def main(folder: Path, seeds: range) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    early: Choices = {}
    for seed in seeds:
        if not (path := folder / f"{seed}.npy").exists():
            rng, unfinished = np.random.default_rng(seed), folder / f"{seed}.part.npy"
            np.save(unfinished, [play_pair(*deal(rng), early) for _ in range(GAMES)])
            unfinished.replace(path)
    won, luck = 100 * np.concatenate([np.load(folder / f"{seed}.npy") for seed in seeds]).T
    for label, (new, old) in (("", won), (", less luck", won - luck)):
        for name, points in (("corrected", new), ("uncorrected", old), ("difference", new - old)):
            interval = 1.96 * points.std() / len(points) ** 0.5
            print(f"{name}{label}: {points.mean():.3f} ± {interval:.3f} in {len(points):,} games")


if __name__ == "__main__":
    with compiling():
        main(Path(sys.argv[1]), range(int(sys.argv[2]), int(sys.argv[3])))
