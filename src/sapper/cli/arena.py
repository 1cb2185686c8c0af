import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sapper.catalog import GAMES
from sapper.cli.errors import BadInputError

if TYPE_CHECKING:
    from sapper.arena import Score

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
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure how often a computer player wins.

    Example: sapper arena minesweeper expert --size beginner --games 10000
    """
    from sapper.arena import ArenaError, Terms, measure

    terms = Terms(tuple(players or ()), size, opening)
    try:
        with _progress(games) as progress:
            score = measure(game, terms, games, seed=seed, jobs=jobs, progress=progress)
    except ArenaError as error:
        raise BadInputError(str(error)) from None
    low, high = score.interval
    if as_json:
        result = {"games": games, "wins": score.wins, "rate": score.rate, "interval": [low, high]}
        print(json.dumps(result))
    else:
        print(
            f"{players[0] if players else 'expert'} won {score.wins:,} of {games:,}: "
            f"{score.rate:.2%} (95% interval {low:.2%} to {high:.2%})."
        )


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
