"""For commands that use the database, whether or not a server does too."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sapper.cli.errors import BadInputError

if TYPE_CHECKING:
    from sqlalchemy import URL, Connection

    from sapper.store.database import Database

Url = Annotated[
    str | None,
    Option(
        metavar="URL",
        help="sqlite:///path or postgresql://user@host/name. SAPPER_DATABASE sets it too.",
    ),
]


@contextmanager
def located(url: str | None) -> Iterator["Path | URL"]:
    """Where the database is. Its failures end the command with one sentence."""
    from sapper.core.codec import MalformedError
    from sapper.store.errors import StoreError
    from sapper.store.location import locate

    try:
        yield locate(url or os.environ.get("SAPPER_DATABASE"))
    except (MalformedError, StoreError) as error:
        raise BadInputError(str(error)) from None


@contextmanager
def opened(url: str | None) -> Iterator["Database"]:
    """A database that already exists."""
    from sapper.store.database import Database

    with located(url) as location:
        # `Path.is_file` raises on a name that is too long, or in a folder that is closed to us.
        if isinstance(location, Path) and not os.path.isfile(location):  # noqa: PTH113
            raise BadInputError(f"There is no database at {location}.")
        with closing(Database(location)) as database:
            yield database


def change_database(url: str | None, change: Callable[["Connection"], None]) -> None:
    import asyncio

    with opened(url) as database:
        asyncio.run(database.write(change))
