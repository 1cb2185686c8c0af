"""The commands of `sapper`, as Typer knows them."""

import shlex

from typer.main import get_command

from sapper.cli import app


def _walk(command, path):
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from _walk(child, (*path, name))


COMMANDS = dict(_walk(get_command(app), ()))
"""By the words that follow `sapper`."""


def split(line):
    """The path of the command that a line names, and the words after it."""
    words = shlex.split(line, comments=True)[1:]
    path = max((path for path in COMMANDS if tuple(words[: len(path)]) == path), key=len)
    return path, words[len(path) :]


def options(path):
    names = {name for parameter in COMMANDS[path].params for name in parameter.opts}
    return {name for name in names if name.startswith("-")}


def parse(line):
    """Raises unless the command line would accept these words. Nothing is run."""
    path, rest = split(line)
    assert not (rest and hasattr(COMMANDS[path], "commands")), f"No such command: {line}"
    COMMANDS[path].make_context("sapper", rest)
