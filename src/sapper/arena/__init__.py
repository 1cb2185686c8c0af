"""Seeded games between computer players."""

from collections.abc import Callable

from sapper.arena import flags, minefield, minesweeper
from sapper.arena.match import ArenaError, Match, Terms
from sapper.arena.runner import run
from sapper.arena.score import Score

__all__ = ["ArenaError", "Score", "Terms", "measure"]

MATCHES: dict[str, Callable[[Terms], Match]] = {
    "minesweeper": minesweeper.prepare,
    "minefield": minefield.prepare,
    "flags": flags.prepare,
}
"""For each game, what checks the terms and sets up its match."""


def measure(
    game: str,
    terms: Terms,
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[Score], None] = lambda score: None,
) -> Score:
    """How the first player fares. One job plays in this process; the default is one a core."""
    if game.lower() not in MATCHES:
        raise ArenaError(f"The arena plays {', '.join(MATCHES)}, not {game[:40]!r}.")
    if games < 1:
        raise ArenaError(f"Play at least one game, not {games}.")
    if jobs is not None and jobs < 0:
        raise ArenaError(f"Use at least one job, not {jobs}.")
    return run(MATCHES[game.lower()](terms), games, seed, jobs, progress)
