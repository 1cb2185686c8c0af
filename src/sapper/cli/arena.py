import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sapper.catalog import GAMES
from sapper.cli.errors import BadInputError

if TYPE_CHECKING:
    from sapper.arena import Comparison, Score, Terms

LOG_EVERY_SECONDS = 10

_LISTINGS = [listing for listing in GAMES.values() if listing.arena]
_GAME_HELP = f"One of: {', '.join(listing.name for listing in _LISTINGS)}."
_PLAYER_HELP = "A built-in player, or your own as module:function or file.py:function."
EPILOG = "\n\n".join(f"{listing.name}: {listing.arena_help}" for listing in _LISTINGS)


def arena(
    game: Annotated[str, Argument(metavar="GAME", help=_GAME_HELP)],
    players: Annotated[list[str] | None, Argument(metavar="PLAYER", help=_PLAYER_HELP)] = None,
    games: Annotated[int, Option(min=1, max=10**9, metavar="N", help="Games to play.")] = 1000,
    seed: Annotated[int, Option(metavar="S", help="The same seed plays the same games.")] = 0,
    size: Annotated[
        str | None,
        Option("--size", metavar="SIZE", help="The board. Each game's sizes are listed below."),
    ] = None,
    opening: Annotated[
        bool, Option("--opening", help="Make the first click an opening, not merely safe.")
    ] = False,
    jobs: Annotated[
        int | None, Option(min=1, max=256, metavar="N", help="Processes; one a core by default.")
    ] = None,
    other: Annotated[
        str | None,
        Option("--compare", metavar="PLAYER", help="Play the same seeds with this first player."),
    ] = None,
    records: Annotated[
        bool, Option("--records", help="List each game's number, seed and result.")
    ] = False,
    replay: Annotated[
        int | None, Option(min=1, metavar="N", help="Show each move of the game with this number.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure how often a computer player wins.

    Example: sapper arena minesweeper expert --size beginner --games 10000
    """
    from sapper.arena import ArenaError, Terms, compare, measure

    if replay and (other is not None or records or as_json):
        raise BadInputError("--replay shows one game, without --compare, --records or --json.")
    terms, name = Terms(tuple(players or ()), size, opening), players[0] if players else "expert"
    options: dict[str, Any] = {"seed": seed, "jobs": jobs, "records": records}
    try:
        if replay:
            print(_replay_text(game, terms, name, replay, seed))
        elif other is None:
            with _progress(games) as progress:
                score = measure(game, terms, games, progress=progress, **options)
            print(json.dumps(_score_json(score)) if as_json else _score_text(name, score))
        else:
            with _progress(games) as progress:
                both = compare(game, terms, other, games, progress=progress, **options)
            print(
                json.dumps(_comparison_json(both))
                if as_json
                else _comparison_text(name, other, both)
            )
    except ArenaError as error:
        raise BadInputError(str(error)) from None


def _replay_text(game: str, terms: "Terms", name: str, number: int, seed: int) -> str:
    from sapper.arena.runner import game_seed
    from sapper.arena.runs import play_watched

    own_seed = game_seed(seed, number - 1)
    won, steps = play_watched(game, terms, number, own_seed)
    return "\n\n".join([*map(str, steps), _record_text(name, number, own_seed, won)])


def _record_text(name: str, number: int, seed: int, won: bool) -> str:
    return f"{name} {'won' if won else 'lost'} game {number}, whose seed is {seed}."


def _score_text(name: str, score: "Score") -> str:
    low, high = score.interval
    total = (
        f"{name} won {score.wins:,} of {score.games:,}: "
        f"{score.rate:.2%} (95% interval {low:.2%} to {high:.2%})."
    )
    each = (_record_text(name, it.number, it.seed, it.won) for it in score.records)
    return "\n".join([*each, total])


def _comparison_text(name: str, other: str, both: "Comparison") -> str:
    low, high = both.interval
    return (
        f"{_score_text(name, both.first)}\n{_score_text(other, both.second)}\n"
        f"Only {name} won {both.only_first:,}, and only {other} won {both.only_second:,}: "
        f"{both.difference * 100:+.2f} points (95% interval {low * 100:+.2f} to {high * 100:+.2f})."
    )


def _score_json(score: "Score") -> dict[str, object]:
    # A seed is text, since most readers of JSON would round its 128 bits.
    each = [{"number": it.number, "seed": str(it.seed), "won": it.won} for it in score.records]
    totals = {key: getattr(score, key) for key in ("games", "wins", "rate", "interval")}
    return {**totals, "records": each} if each else totals


def _comparison_json(both: "Comparison") -> dict[str, object]:
    keys = ("only_first", "only_second", "difference", "interval")
    scores = {"first": _score_json(both.first), "second": _score_json(both.second)}
    return {**scores, **{key: getattr(both, key) for key in keys}}


@contextmanager
def _progress(games: int) -> Iterator[Callable[["Score"], None]]:
    """A bar on a terminal, and a line now and then in a log."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True, highlight=False)
    bar = bars.Progress(
        bars.BarColumn(),
        bars.TextColumn("{task.description}"),
        bars.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_interactive,
    )
    task = bar.add_task("Starting", total=None)
    logged_at = time.monotonic()

    def show(score: "Score") -> None:
        nonlocal logged_at
        text = f"{score.games:,} of {games:,} games, {score.rate:.2%} won"
        bar.update(task, total=games, completed=score.games, description=text)
        if bar.disable and time.monotonic() - logged_at > LOG_EVERY_SECONDS:
            logged_at = time.monotonic()
            console.print(text)

    if bar.disable:
        yield show
    else:
        with bar:
            yield show
