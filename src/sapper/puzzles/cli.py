import json
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sapper.cli import inputs
from sapper.cli.errors import BadInputError

if TYPE_CHECKING:
    from sapper.puzzles.series import NumberedPuzzle, SeriesOptions

MAX_COUNT = 1000
PROGRESS_EVERY_SECONDS = 3


def puzzle(
    kind: Annotated[str, Argument(metavar="KIND", help="mines or lights.")],
    size: Annotated[str, Option(metavar="WxH", help="From 5x5 to 20x20.")] = "10x10",
    difficulty: Annotated[str, Option(metavar="D", help="easy, medium or hard.")] = "medium",
    count: Annotated[str, Option(metavar="N", help=f"How many, up to {MAX_COUNT:,}.")] = "1",
    seed: Annotated[str, Option(metavar="S", help="The same seed gives the same puzzles.")] = "",
    as_json: Annotated[bool, Option("--json", help="One JSON object for each puzzle.")] = False,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="FILE.pdf", help="Write a booklet.")
    ] = None,
    paper: Annotated[str, Option(metavar="P", help="The booklet's: a4 or letter.")] = "a4",
    load: Annotated[
        str | None, Option(metavar="FILE", help="Show the Lights puzzle in a file, or - for stdin.")
    ] = None,
) -> None:
    """Set paper puzzles, as text or as a PDF booklet with solutions.

    Example: sapper puzzle lights --difficulty hard --count 12 -o lights.pdf
    """
    from sapper.puzzles.puzzle import RULES, PuzzleError
    from sapper.puzzles.series import Series, SeriesOptions

    if load is not None:
        if kind.lower() != "lights" or output is not None:
            raise BadInputError("--load shows one puzzle of the kind lights, and makes no booklet.")
        print(_loaded(load, as_json))
        return
    typed = {"kind": kind, "size": size, "difficulty": difficulty, "count": count, "seed": seed}
    try:
        options = SeriesOptions.parse(**typed, paper=paper, most=MAX_COUNT)
        if output is not None:
            _check_writable(output)
        elif not as_json:
            print(*RULES[options.kind], sep="\n")
        series, reported_at = Series(options), time.monotonic()
        for task in series.tasks():
            numbered = series.add(task())
            if numbered and (as_json or output is None):
                print(_as_json(numbered) if as_json else _as_text(options, numbered), flush=True)
            if time.monotonic() - reported_at > PROGRESS_EVERY_SECONDS:
                reported_at = time.monotonic()
                print(f"{len(series.puzzles):,} of {options.count:,} made", file=sys.stderr)
    except PuzzleError as error:
        raise BadInputError(str(error)) from None
    if output is not None:
        from sapper.puzzles.booklet import booklet

        _save(output, booklet(options, series.puzzles))
        made = "1 puzzle" if options.count == 1 else f"{options.count:,} puzzles"
        print(f"Wrote {made} to {output}, from seed {options.seed}.", file=sys.stderr)


def _loaded(file: str, as_json: bool) -> str:
    from sapper.puzzles.lights import game_id, solve
    from sapper.puzzles.puzzle import PuzzleError

    try:
        clues = game_id.from_game_id(game_id.text_of(inputs.read(file, game_id.MAX_BYTES)))
        solution = sorted(solve(clues))
    except PuzzleError as error:
        raise BadInputError(f"{inputs.label(file)}: {error}") from None
    if as_json:
        name = game_id.to_game_id(clues)
        return json.dumps({"rows": clues.rows, "solution": solution, "game_id": name})
    return "\n".join(_framed(clues.rows))


def _as_json(numbered: "NumberedPuzzle") -> str:
    clues = numbered.puzzle.clues
    facts = {
        "rows": clues.rows,
        "solution": sorted(numbered.puzzle.solution),
        "seed": numbered.seed,
    }
    return json.dumps(facts if clues.total is None else {**facts, "total": clues.total})


def _as_text(options: "SeriesOptions", numbered: "NumberedPuzzle") -> str:
    clues, grid = numbered.puzzle.clues, options.grid
    facts = [options.kind.capitalize(), f"{grid.width}x{grid.height}", options.difficulty]
    if clues.total is not None:
        facts.append(f"{clues.total} mine{'' if clues.total == 1 else 's'}")
    title = f"{numbered.number}. {', '.join(facts)}, seed {numbered.seed}"
    return "\n".join(["", title, *_framed(clues.rows)])


def _framed(rows: tuple[str, ...]) -> list[str]:
    edge = f"+{'-' * (2 * len(rows[0]) + 1)}+"
    return [edge, *(f"| {' '.join(row)} |" for row in rows), edge]


def _check_writable(name: str) -> None:
    with _temporary_file(name) as (temporary, target):
        if target.is_dir():
            raise BadInputError(f"{name or '.'} is a folder: name a file, such as booklet.pdf.")
        if not name.lower().endswith(".pdf"):
            raise BadInputError(f"A booklet's name must end in .pdf, unlike {name!r}.")
        if not target.parent.is_dir():
            raise BadInputError(f"{name} cannot be written: its folder does not exist.")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BadInputError(f"{name} cannot be written: it is read-only, or no ordinary file.")
        temporary.touch()


def _save(name: str, data: bytes) -> None:
    with _temporary_file(name) as (temporary, target):
        temporary.write_bytes(data)
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)


@contextmanager
def _temporary_file(name: str) -> Iterator[tuple[Path, Path]]:
    """A temporary path and the target beside it, so that an old file is replaced atomically."""
    try:
        target = Path(os.path.realpath(name))
        temporary = target.parent / f".sapper-{secrets.token_hex(8)}.part"
        try:
            yield temporary, target
        finally:
            if temporary.exists():
                temporary.unlink()
    except OSError as error:
        raise BadInputError(f"{name} cannot be written: {error.strerror}.") from None


COMMANDS = [puzzle]
