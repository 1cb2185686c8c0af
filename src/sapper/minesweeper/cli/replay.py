import json
import sys
from typing import Annotated

from typer import Argument, Exit, Option

from sapper.cli import inputs
from sapper.cli.errors import BadInputError


def replay(
    files: Annotated[
        list[str],
        Argument(metavar="FILE", help="AVF, MVF, RMV, EVF, RAWVF or MBF files; - for stdin."),
    ],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object a file.")] = False,
) -> None:
    """Show the result, time and 3BV of Minesweeper replay files.

    Example: sapper replay best.avf
    """
    from sapper.minesweeper.formats.recording import MAX_BYTES, ReplayError
    from sapper.minesweeper.formats.replay import describe, facts, read_file

    read = 0
    for file in files:
        source = inputs.label(file)
        try:
            found = facts(read_file(inputs.read(file, MAX_BYTES), file))
        except BadInputError as error:
            print(error, file=sys.stderr)
        except ReplayError as error:
            print(error.about(source), file=sys.stderr)
        else:
            read += 1
            line = (
                json.dumps({"file": file, **found}) if as_json else f"{source}: {describe(found)}"
            )
            # A name may be in a script that this terminal lacks.
            encoding = sys.stdout.encoding
            print(line.encode(encoding, "replace").decode(encoding), flush=True)
    if read < len(files):
        raise Exit(2)
