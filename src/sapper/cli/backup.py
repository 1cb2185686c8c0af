"""Copies of the database, made and loaded while games run."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument

from sapper.cli.stored import Url, located


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="A file that does not exist yet.")],
    database: Url = None,
) -> None:
    """Copy the database to a file, even while games run.

    Example: sapper backup monday.db
    """
    from sapper.store.backup import back_up
    from sapper.store.location import expanded

    with located(database) as location, _exit_cleanly_on_sigterm():
        games = back_up(location, expanded(file))
    print(f"Saved {_count(games)} in {file}.")


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="A backup, or any Sapper's SQLite file.")],
    database: Url = None,
) -> None:
    """Load a backup into an empty database.

    Example: sapper restore monday.db --database postgresql://localhost/sapper
    """
    from sapper.store.backup import restore
    from sapper.store.location import describe, full_path

    with located(database) as location, _exit_cleanly_on_sigterm():
        games = restore(full_path(file), location)
    print(f"Restored {_count(games)} into {describe(location)}.")


@contextmanager
def _exit_cleanly_on_sigterm() -> Iterator[None]:
    """SIGTERM would otherwise leave a half-written file behind."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _count(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"
