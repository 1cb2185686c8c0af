import json
from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from sapper.cli import inputs
from sapper.cli.errors import BadInputError


def solve(
    file: Annotated[
        str,
        Argument(
            metavar="FILE",
            help="Rows of 0-8, H (covered) and F (flag) under WIDTHxHEIGHTxMINES; - for stdin.",
        ),
    ],
    mines: Annotated[
        int | None, Option(metavar="N", help="All the mines on the board, flagged or not.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show each square's chance of a mine, and the best move.

    Example: sapper solve position.mine
    """
    from rich.console import Console

    from sapper.core.jit import announcing
    from sapper.minesweeper.cli.diagram import print_study
    from sapper.minesweeper.formats.position import MAX_BYTES, PositionError, read_position
    from sapper.minesweeper.study import study
    from sapper.solver.errors import ImpossibleError, TooHardError

    source = inputs.label(file)
    try:
        position = read_position(inputs.read(file, MAX_BYTES), mines, source)
    except PositionError as error:
        raise BadInputError(str(error)) from None
    if position.mines is None:
        raise BadInputError(f"{source}: there is no mine count: give --mines.")

    console = Console(stderr=True)
    waiting = console.status("Counting")
    try:
        with waiting if console.is_interactive else nullcontext(), announcing():
            result = study(position.rows, position.mines)
    except (ImpossibleError, TooHardError) as error:
        line = position.line_of(error.square) if isinstance(error, ImpossibleError) else None
        reason = str(error)[0].lower() + str(error)[1:]
        raise BadInputError(str(PositionError(source, line, reason))) from None
    if as_json:
        print(json.dumps(asdict(result)))
    else:
        print_study(position.rows, position.mines, result)
