"""What the host can do about players. A running server follows within a second."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from sapper.cli.errors import BadInputError
from sapper.cli.stored import Url, change_database

if TYPE_CHECKING:
    from sqlalchemy import Connection

app = Typer(
    rich_markup_mode=None,
    help="Reset a player's password, or remove their name.\n\n"
    "Example: sapper players reset-password Ada",
)

Name = Annotated[str, Argument(metavar="NAME", help="The player's name, in any case.")]


@app.command()
def reset_password(name: Name, database: Url = None) -> None:
    """Print a player's new password, and sign them out.

    Example: sapper players reset-password Ada
    """
    from sapper.accounts import accounts, passwords

    password = passwords.invent()
    password_hash = asyncio.run(passwords.hashed(password))
    _change(database, name, lambda db, player: accounts.set_password(db, player, password_hash))
    print(password)


@app.command()
def remove_name(name: Name, database: Url = None) -> None:
    """Clear a name wherever it shows. The player keeps their games, and may pick another.

    Example: sapper players remove-name Ada
    """
    from sapper.accounts import accounts

    _change(database, name, lambda db, player: accounts.set_name(db, player, None))
    print("The name is removed.")


def _change(url: str | None, name: str, change: Callable[["Connection", str], None]) -> None:
    from sapper.accounts import accounts, names

    def find_and_change(connection: "Connection") -> None:
        if (account := accounts.named(connection, names.checked(name))) is None:
            raise BadInputError(f"No player is called {name!r}.")
        change(connection, account.id)

    change_database(url, find_and_change)
