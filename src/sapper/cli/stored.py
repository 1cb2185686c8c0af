"""For commands that change the database, whether or not a server is using it."""

import os
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sapper.cli.errors import BadInputError

if TYPE_CHECKING:
    from sqlalchemy import Connection

Url = Annotated[
    str | None, Option(metavar="URL", help="sqlite:///path. SAPPER_DATABASE sets it too.")
]


def change_database(url: str | None, change: Callable[["Connection"], None]) -> None:
    import asyncio

    from sapper.codec import MalformedError
    from sapper.store.database import Database
    from sapper.store.errors import StoreError
    from sapper.store.location import sqlite_file

    try:
        file = sqlite_file(url or os.environ.get("SAPPER_DATABASE"))
        if not file.is_file():
            raise BadInputError(f"There is no database at {file}.")
        with closing(Database(file)) as database:
            asyncio.run(database.write(change))
    except (MalformedError, StoreError) as error:
        raise BadInputError(str(error)) from None
