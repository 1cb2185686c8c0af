import os
from typing import Annotated

from typer import Option

from sapper.cli.errors import BadInputError


def serve(
    host: Annotated[
        str | None, Option(help="Where to listen: 127.0.0.1, or 0.0.0.0 to let other devices in.")
    ] = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="7277 by default, or any if that is taken.")
    ] = None,
    database: Annotated[
        str | None,
        Option(metavar="URL", help="sqlite:///path. SAPPER_DATABASE sets it too."),
    ] = None,
    workers: Annotated[int, Option(min=1, help="Server processes. SQLite takes one.")] = 1,
    no_open: Annotated[bool, Option("--no-open", help="Do not open the browser.")] = False,
) -> None:
    """Start the server and open the lobby.

    Example: sapper serve --host 0.0.0.0
    """
    from sapper.server.launch import LaunchError, launch
    from sapper.store.errors import StoreError
    from sapper.store.location import sqlite_file

    if workers > 1:
        raise BadInputError("SQLite cannot tell one process of another's moves: use --workers 1.")
    try:
        file = sqlite_file(database or os.environ.get("SAPPER_DATABASE"))
        launch(file, host, port, open_browser=not no_open)
    except (LaunchError, StoreError) as error:
        raise BadInputError(str(error)) from None
