"""What the host can do about the rankings."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from sapper.cli.errors import BadInputError
from sapper.cli.stored import Url, change_database

if TYPE_CHECKING:
    from sqlalchemy import Connection

app = Typer(
    rich_markup_mode=None,
    help="Remove an entry from the rankings.\n\nExample: sapper rankings remove ID",
)


@app.command()
def remove(
    entry: Annotated[str, Argument(metavar="ENTRY", help="The entry's link, or its game's id.")],
    database: Url = None,
) -> None:
    """Take a game out of every ranking. Its player's next best takes its place.

    Example: sapper rankings remove http://127.0.0.1:7277/minesweeper/ID/replay
    """
    from sapper.records import results
    from sapper.rooms import codes

    path = entry.strip().partition("#")[0].partition("?")[0]
    room = path.rstrip("/").removesuffix("/replay").rpartition("/")[2]

    def change(connection: "Connection") -> None:
        if not (codes.is_id(room) and results.remove_from_rankings(connection, room)):
            raise BadInputError(f"No ranked game has the link or id {entry[:120]!r}.")

    change_database(database, change)
    print("The entry is removed.")
