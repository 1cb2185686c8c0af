import json
import sys
from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from sapper.cli import inputs
from sapper.cli.errors import BadInputError
from sapper.core.grid import Grid, Rows, Square, spell
from sapper.minesweeper.sizes import LEVELS


def solve(
    file: Annotated[
        str,
        Argument(
            metavar="FILE",
            help="A screenshot, or text such as rows of 0-8, H (covered) and F (flag) under "
            "WIDTHxHEIGHTxMINES; - for stdin.",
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
    from sapper.minesweeper.formats.position import PositionError, read_position
    from sapper.minesweeper.screenshot.limits import MAX_BYTES, is_picture
    from sapper.minesweeper.study import study
    from sapper.solver.errors import ImpossibleError, TooHardError

    source, data = inputs.label(file), inputs.read(file, MAX_BYTES)
    try:
        position = read_position(data, mines, source)
    except PositionError as error:
        raise BadInputError(str(error)) from None
    rows, mines = position.rows, position.mines
    if is_picture(data):
        _show_reading(rows, position.doubtful)
        mines = _mines_of_level(rows) if mines is None else mines
    if mines is None:
        size = f"{len(rows[0])}x{len(rows)}"
        advice = f"put {size}xMINES on top, or " if position.row_lines else ""
        reason = f"there is no mine count: {advice}give --mines."
        raise BadInputError(str(PositionError(source, position.line_of((0, 0)), reason)))

    console = Console(stderr=True)
    waiting = console.status("Counting")
    try:
        with waiting if console.is_interactive else nullcontext(), announcing():
            result = study(rows, mines)
    except (ImpossibleError, TooHardError) as error:
        line = position.line_of(error.square) if isinstance(error, ImpossibleError) else None
        reason = str(error)[0].lower() + str(error)[1:]
        raise BadInputError(str(PositionError(source, line, reason))) from None
    if as_json:
        print(json.dumps({**asdict(result), "rows": rows, "doubtful": position.doubtful}))
    else:
        print_study(rows, mines, result)


def _show_reading(rows: Rows, doubtful: tuple[Square, ...]) -> None:
    """The rows are printed as a position file, which a person can correct and solve again."""
    size = f"{len(rows[0])}x{len(rows)}"
    print("The picture was read as this board:", size, *rows, sep="\n", file=sys.stderr)
    if doubtful:
        squares = "; ".join(map(spell, doubtful))
        print(f"Check these squares, which may be misread: {squares}.", file=sys.stderr)


def _mines_of_level(rows: Rows) -> int | None:
    """The count of the first level of this size, either way up."""
    grid = Grid.of(rows)
    for level in LEVELS:
        size = level.size
        if {size.width, size.height} == {grid.width, grid.height}:
            print(
                f"There is no mine count, so this uses the {size.mines} mines of {level.title}. "
                "Give --mines if that is wrong.",
                file=sys.stderr,
            )
            return size.mines
    return None
