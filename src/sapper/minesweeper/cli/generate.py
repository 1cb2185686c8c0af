import json
import random
import re
from typing import Annotated

from typer import Argument, Option

from sapper.cli.errors import BadInputError
from sapper.core.grid import Square
from sapper.solver.grades import Grade


def generate(
    size: Annotated[str, Argument(metavar="SIZE", help="WIDTHxHEIGHT/MINES, or a level's name.")],
    no_guess: Annotated[
        bool, Option("--no-guess", help="Only boards that logic alone can clear.")
    ] = False,
    grade: Annotated[
        Grade | None, Option(help="How hard that logic is. It needs --no-guess.")
    ] = None,
    first: Annotated[
        str | None,
        Option(metavar="ROW,COL", help="The first click, counted from 0. The centre by default."),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="S", help="The same seed gives the same layouts.")
    ] = None,
    count: Annotated[int, Option(min=1, metavar="N", help="How many layouts.")] = 1,
    as_json: Annotated[bool, Option("--json", help="One JSON object for each layout.")] = False,
) -> None:
    """Print Minesweeper layouts, with or without guessing.

    A star is a mine, and a dot a zero.

    Example: sapper generate expert --no-guess --first 3,3 --seed 1
    """
    from sapper import minesweeper
    from sapper.core.grid import spell
    from sapper.core.jit import announcing
    from sapper.minesweeper.sizes import parse_size
    from sapper.solver.bbbv import bbbv

    # The first layout is the one that `minesweeper.generate` gives for the same seed.
    later_seeds = random.Random(f"layouts {seed}")
    try:
        board = parse_size(size)
        start = (board.height // 2, board.width // 2) if first is None else _parse_square(first)
        if start not in board.grid:
            raise BadInputError(
                f"--first {start[0]},{start[1]} is off the board: rows run from 0 to "
                f"{board.height - 1}, and columns from 0 to {board.width - 1}."
            )
        with announcing():
            for number in range(count):
                own_seed = later_seeds.getrandbits(128) if number and seed is not None else seed
                layout = minesweeper.generate(
                    board.width,
                    board.height,
                    board.mines,
                    start,
                    no_guess=no_guess,
                    seed=own_seed,
                    grade=grade,
                )
                if as_json:
                    sides = {"width": board.width, "height": board.height}
                    print(json.dumps({**sides, "first": start, "mines": sorted(layout.mines)}))
                else:
                    print(f"{board}, 3BV {bbbv(layout)}, first click at {spell(start)}")
                    print(*(" ".join(row).replace("0", ".") for row in layout.rows), "", sep="\n")
    except ValueError as error:
        raise BadInputError(str(error)) from None


def _parse_square(text: str) -> Square:
    if match := re.fullmatch(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*", text):
        return int(match[1]), int(match[2])
    raise BadInputError(f"--first takes ROW,COL in whole numbers, such as 3,3, not {text[:40]!r}.")
