"""The `sapper` command. Each subcommand loads what it needs only when it is called."""

import sys
from pkgutil import resolve_name
from typing import Annotated

import typer

from sapper import __version__
from sapper.catalog import GAMES
from sapper.cli import arena, backup, players, rankings, serve
from sapper.cli.errors import BadInputError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serve.serve)
for listing in GAMES.values():
    for command in resolve_name(listing.cli) if listing.cli else ():
        app.command()(command)
app.command(epilog=arena.EPILOG)(arena.arena)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(players.app, name="players")
app.add_typer(rankings.app, name="rankings")


@app.callback(invoke_without_command=True)
def sapper(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A home for mine games. With no command, it starts and opens in your browser.

    Example: sapper generate beginner --no-guess
    """
    if version:
        print(f"sapper {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        # Through the parser, so that `serve` reads its environment variables.
        app(["serve"], prog_name="sapper", standalone_mode=False)


def main() -> None:
    try:
        sys.exit(app(prog_name="sapper", standalone_mode=False))
    except BadInputError as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
        if message == "Missing command.":
            message = f"A command must follow: sapper {sys.argv[1]} --help lists them."
    print(message, file=sys.stderr)
    sys.exit(2)
