"""The arena's public functions."""

from collections.abc import Callable
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

from sapper.arena.comparison import Comparison
from sapper.arena.runner import game_seed, playing, run
from sapper.arena.score import Record, Score
from sapper.arena.terms import ArenaError, PlayGame, Terms
from sapper.arena.user_players import shared_generators_restored
from sapper.catalog import GAMES
from sapper.core.arrays import plain


def measure(
    game: str,
    terms: Terms,
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[Score], None] = lambda score: None,
    records: bool = False,
) -> Score:
    """The first player's score, and with `records` a `Record` of each game.

    One job plays in this process. That is the default if a player is given as a function,
    and otherwise there is one job a core.
    """
    games, jobs = _read_counts(games, jobs)
    outcomes = run(_prepare(game, terms), games, seed, _jobs(terms, jobs), progress)
    return _score(outcomes, seed, records)


def compare(
    game: str,
    terms: Terms,
    other: str | Callable[..., Any],
    games: int,
    *,
    seed: int = 0,
    jobs: int | None = None,
    progress: Callable[[Score], None] = lambda score: None,
    records: bool = False,
) -> Comparison:
    """Measures the first player, and then `other` in its place, on the same seeds."""
    games, jobs = _read_counts(games, jobs)
    play_first = _prepare(game, terms)
    other_terms = replace(terms, players=(other, *terms.players[1:]))
    play_second = _prepare(game, other_terms)  # A wrong name is refused before any game.
    first = run(play_first, games, seed, _jobs(terms, jobs), progress)
    second = run(play_second, games, seed, _jobs(other_terms, jobs), progress)
    both = (int.from_bytes(first) & int.from_bytes(second)).bit_count()
    scores = _score(first, seed, records), _score(second, seed, records)
    return Comparison(*scores, scores[0].wins - both, scores[1].wins - both)


def replay(game: str, terms: Terms, record: Record) -> list[Any]:
    """Plays a game again, in this process. Gives its `Game` at the start and after each move."""
    if not isinstance(record, Record):
        raise ArenaError("Give one of the records from measure(..., records=True).")
    return play_watched(game, terms, plain(record.number), plain(record.seed))[1]


def play_watched(game: str, terms: Terms, number: int, seed: int) -> tuple[bool, list[Any]]:
    """Whether the first player wins the game with this number and seed, and its steps."""
    play_game = _prepare(game, terms)
    steps: list[Any] = []
    with shared_generators_restored(), playing(announce=True):
        won = play_game(number - 1, seed, lambda step: steps.append(step.copy()))
    return won, steps


def _prepare(game: str, terms: Terms) -> PlayGame:
    entries = {name: listing.arena for name, listing in GAMES.items() if listing.arena}
    if not isinstance(game, str) or game.lower() not in entries:
        raise ArenaError(f"The arena plays {', '.join(entries)}, not {str(game)[:40]!r}.")
    if isinstance(terms, Terms) and not isinstance(terms.size, str | None):
        raise ArenaError(f"Give the size as text, not {terms.size!r:.40}.")
    prepare: Callable[[Terms], PlayGame] = resolve_name(entries[game.lower()])
    return prepare(terms)


def _read_counts(games: int, jobs: int | None) -> tuple[int, int | None]:
    games, jobs = plain(games), plain(jobs)
    if not isinstance(games, int) or not isinstance(jobs, int | None):
        raise ArenaError(f"Give games and jobs as whole numbers, not {games!r} and {jobs!r}.")
    if games < 1:
        raise ArenaError(f"Play at least one game, not {games}.")
    if jobs is not None and jobs < 0:
        raise ArenaError(f"Use at least one job, not {jobs}.")
    return games, jobs


def _jobs(terms: Terms, jobs: int | None) -> int | None:
    """A function stays in this process unless asked, as other processes get only a copy of it."""
    return 1 if jobs is None and any(map(callable, terms.players)) else jobs


def _score(outcomes: bytearray, seed: int, records: bool) -> Score:
    each = (Record(at + 1, game_seed(seed, at), bool(won)) for at, won in enumerate(outcomes))
    return Score(len(outcomes), outcomes.count(1), tuple(each) if records else ())
