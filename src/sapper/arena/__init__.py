"""Seeded games between computer players."""

from collections.abc import Callable
from pkgutil import resolve_name

from sapper.arena.runner import run
from sapper.arena.score import Score
from sapper.arena.terms import ArenaError, PlayGame, Terms
from sapper.catalog import GAMES

__all__ = ["ArenaError", "Score", "Terms", "measure"]


def measure(
    game: str,
    terms: Terms,
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[Score], None] = lambda score: None,
) -> Score:
    """The first player's score. One job plays in this process; the default is one job a core."""
    entries = {name: listing.arena for name, listing in GAMES.items() if listing.arena}
    if game.lower() not in entries:
        raise ArenaError(f"The arena plays {', '.join(entries)}, not {game[:40]!r}.")
    if games < 1:
        raise ArenaError(f"Play at least one game, not {games}.")
    if jobs is not None and jobs < 0:
        raise ArenaError(f"Use at least one job, not {jobs}.")
    prepare: Callable[[Terms], PlayGame] = resolve_name(entries[game.lower()])
    return run(prepare(terms), games, seed, jobs, progress)
