"""The `sapper train` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sapper.cli.errors import BadInputError

SHIPPED_GAMES, SHIPPED_SEED = 250_000, 1
_REPORT_EVERY = 5000


def train(
    file: Annotated[Path, Argument(metavar="FILE.npy", help="Where the weights go.")],
    games: Annotated[
        int, Option(min=1, max=10**9, metavar="N", help="Games of self-play.")
    ] = SHIPPED_GAMES,
    seed: Annotated[
        int, Option(min=0, max=2**63 - 1, metavar="S", help="The same seed gives the same weights.")
    ] = SHIPPED_SEED,
    jobs: Annotated[int, Option(min=1, max=256, metavar="N", help="Threads that play.")] = 2,
) -> None:
    """Train a Minefield network by self-play. If it is stopped, the same command carries on.

    Example: sapper train mine.npy --games 20000
    """
    if file.suffix != ".npy":
        raise BadInputError(f"The weights need a file name that ends in .npy, not {file}.")
    from rich.console import Console

    from sapper.core.jit import announcing
    from sapper.minefield.bot import training

    console = Console(stderr=True, highlight=False)
    try:
        with console.status("Starting") as status, announcing():
            for progress in training.train(file, games, seed, jobs):
                line = f"{progress.games:,} of {games:,} games, error {progress.error:.4f}"
                status.update(line)
                if not console.is_interactive and progress.games % _REPORT_EVERY == 0:
                    console.print(line)
    except OSError as error:
        raise BadInputError(f"{file} cannot be written: {error.strerror}.") from None
    except ValueError as error:
        raise BadInputError(str(error)) from None
    print(f"Wrote {file}. Try it with: sapper arena minefield {file} sidestep")


COMMANDS = [train]
