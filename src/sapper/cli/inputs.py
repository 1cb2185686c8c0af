"""A file named on the command line, where - stands for stdin."""

import sys
from pathlib import Path

from sapper.cli.errors import BadInputError


def label(file: str) -> str:
    return "stdin" if file == "-" else file


def read(file: str, most: int) -> bytes:
    """Stops one byte past `most`, which is enough for a parser to refuse the file."""
    if file == "-" and sys.stdin is None:
        raise BadInputError("stdin cannot be read: it is closed.")
    try:
        if file == "-":
            return sys.stdin.buffer.read(most + 1)
        with Path(file).open("rb") as stream:
            return stream.read(most + 1)
    except OSError as error:
        raise BadInputError(f"{label(file)} cannot be read: {error.strerror or error}.") from None
