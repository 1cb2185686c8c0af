import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from sapper.cli import inputs
from sapper.cli.errors import BadInputError
from sapper.cli.stored import Url

if TYPE_CHECKING:
    from sapper.minesweeper.messages import FileFacts

SUMMARY = (
    "Games: {games} ({won} won). Layouts: {layouts}. "
    "Files that cannot be read: {refused}. Other files skipped: {skipped}."
)
IMPORTED = "Games added: {added}. Games that the server already had: {known}."


def replay(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE",
            help="AVF, MVF, RMV, EVF, EVFS, RAWVF or layout files, or folders; - for stdin.",
        ),
    ],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object a game.")] = False,
    import_for: Annotated[
        str | None,
        Option(metavar="NAME", help="Add the games to the history of the player with this name."),
    ] = None,
    database: Url = None,
) -> None:
    """Show the result, time and 3BV of Minesweeper replay files.

    Example: sapper replay best.avf
    """
    count = Counter[str]()
    if import_for is None:
        _report(files, _read, count, as_json=as_json)
    else:
        from sapper.minesweeper.cli.importing import importer

        with importer(database, import_for, count) as import_file:
            _report(files, import_file, count, as_json=as_json)
        print(IMPORTED.format_map(count), file=sys.stderr)
    if count["refused"]:
        raise Exit(2)


def _read(data: bytes, file: str) -> list["FileFacts"]:
    from sapper.minesweeper.formats.replay import facts, read_games

    return [facts(game) for game in read_games(data, file)]


def _report(
    files: list[str],
    read: Callable[[bytes, str], list["FileFacts"]],
    count: Counter[str],
    *,
    as_json: bool,
) -> None:
    from sapper.minesweeper.formats.recording import MAX_BYTES, ReplayError
    from sapper.minesweeper.formats.replay import SUFFIXES, describe

    def refuse(sentence: str) -> None:
        print(sentence, file=sys.stderr)
        count["refused"] += 1

    folders = {file for file in files if file != "-" and os.path.isdir(file)}  # noqa: PTH112
    queue = [
        (file, given in folders)
        for given in files
        for file in (_files_in(given, refuse) if given in folders else [given])
    ]
    for number, (file, in_folder) in enumerate(queue, 1):
        source = inputs.label(file)
        try:
            with _progress(f"Reading file {number} of {len(queue)}" if folders else ""):
                games = read(inputs.read(file, MAX_BYTES), file)
        except (BadInputError, ReplayError) as error:
            if in_folder and not file.lower().endswith(SUFFIXES):
                count["skipped"] += 1
            else:
                refuse(error.about(source) if isinstance(error, ReplayError) else str(error))
            continue
        for found in games:
            count["layouts" if found["won"] is None else "games"] += 1
            count["won"] += bool(found["won"])
            _print(
                json.dumps({"file": file, **found}) if as_json else f"{source}: {describe(found)}"
            )
    if folders:
        print(SUMMARY.format_map(count), file=sys.stderr)


def _files_in(folder: str, refuse: Callable[[str], None]) -> list[str]:
    """With those in its subfolders, by name. Pipes and devices are left out."""

    def unreadable(error: OSError) -> None:
        refuse(f"{error.filename} cannot be read: {error.strerror}.")

    walk = os.walk(folder, onerror=unreadable)
    paths = (Path(parent, name) for parent, _, names in walk for name in names)
    return sorted(map(str, filter(os.path.isfile, paths)))


@contextmanager
def _progress(line: str) -> Iterator[None]:
    """On a terminal, shows a line, and wipes it before anything else is printed."""
    shown = bool(line) and sys.stderr.isatty()
    if shown:
        print(line, end="\r", file=sys.stderr, flush=True)
    try:
        yield
    finally:
        if shown:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)


def _print(line: str) -> None:
    """A name may be in a script that this terminal lacks."""
    encoding = sys.stdout.encoding
    print(line.encode(encoding, "replace").decode(encoding), flush=True)
