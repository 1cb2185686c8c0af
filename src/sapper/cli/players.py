"""What the host can do about players. A running server follows within a second."""

import asyncio
import os
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from sapper.cli.errors import BadInputError

if TYPE_CHECKING:
    from sqlalchemy import Connection

app = Typer(rich_markup_mode=None, help="Reset a player's password, or remove their name.")

Name = Annotated[str, Argument(metavar="NAME", help="The player's name, in any case.")]
Url = Annotated[
    str | None, Option(metavar="URL", help="sqlite:///path. SAPPER_DATABASE sets it too.")
]


@app.command()
def reset_password(name: Name, database: Url = None) -> None:
    """Print a new password for a player, and sign them out everywhere.

    Example: sapper players reset-password Ada
    """
    from sapper.players import accounts, passwords

    password = passwords.invent()
    password_hash = asyncio.run(passwords.hashed(password))
    _change(database, name, lambda db, player: accounts.set_password(db, player, password_hash))
    print(password)


@app.command()
def remove_name(name: Name, database: Url = None) -> None:
    """Clear a name wherever it shows. The player keeps their games, and may pick another.

    Example: sapper players remove-name Ada
    """
    from sapper.players import accounts

    _change(database, name, lambda db, player: accounts.set_name(db, player, None))
    print("The name is removed.")


def _change(url: str | None, name: str, change: Callable[["Connection", str], None]) -> None:
    from sapper.codec import MalformedError
    from sapper.players import accounts, names
    from sapper.store.database import Database
    from sapper.store.errors import StoreError
    from sapper.store.location import sqlite_file

    def find_and_change(connection: "Connection") -> None:
        if (account := accounts.named(connection, names.checked(name))) is None:
            raise BadInputError(f"No player is called {name!r}.")
        change(connection, account.id)

    try:
        file = sqlite_file(url or os.environ.get("SAPPER_DATABASE"))
        if not file.is_file():
            raise BadInputError(f"There is no database at {file}.")
        with closing(Database(file)) as database:
            asyncio.run(database.write(find_and_change))
    except (MalformedError, StoreError) as error:
        raise BadInputError(str(error)) from None
