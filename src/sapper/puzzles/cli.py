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

from sapper.cli.errors import BadInputError

if TYPE_CHECKING:
    from sapper.puzzles.series import Entry, Order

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
) -> None:
    """Set paper puzzles, as text or as a PDF booklet with solutions.

    Example: sapper puzzle lights --difficulty hard --count 12 -o lights.pdf
    """
    from sapper.puzzles.kinds import RULES
    from sapper.puzzles.puzzle import PuzzleError
    from sapper.puzzles.series import Order, Series

    asked = {"kind": kind, "size": size, "difficulty": difficulty, "count": count, "seed": seed}
    try:
        order = Order.parse(**asked, paper=paper, most=MAX_COUNT)
        if output is not None:
            _check_writable(output)
        elif not as_json:
            print(*RULES[order.kind], sep="\n")
        series, told_at = Series(order), time.monotonic()
        for task in series.tasks():
            entry = series.add(task())
            if entry and (as_json or output is None):
                print(_as_json(entry) if as_json else _as_text(order, entry), flush=True)
            if time.monotonic() - told_at > PROGRESS_EVERY_SECONDS:
                told_at = time.monotonic()
                print(f"{len(series.entries):,} of {order.count:,} made", file=sys.stderr)
    except PuzzleError as error:
        raise BadInputError(str(error)) from None
    if output is not None:
        from sapper.puzzles.booklet import booklet

        _save(output, booklet(order, series.entries))
        made = "1 puzzle" if order.count == 1 else f"{order.count:,} puzzles"
        print(f"Wrote {made} to {output}, from seed {order.seed}.", file=sys.stderr)


def _as_json(entry: "Entry") -> str:
    clues = entry.puzzle.clues
    facts = {"rows": clues.rows, "solution": sorted(entry.puzzle.solution), "seed": entry.seed}
    return json.dumps(facts if clues.total is None else {**facts, "total": clues.total})


def _as_text(order: "Order", entry: "Entry") -> str:
    clues, grid = entry.puzzle.clues, order.grid
    facts = [order.kind.capitalize(), f"{grid.width}x{grid.height}", order.difficulty]
    if clues.total is not None:
        facts.append(f"{clues.total} mine{'' if clues.total == 1 else 's'}")
    edge = f"+{'-' * (2 * grid.width + 1)}+"
    rows = [f"| {' '.join(row)} |" for row in clues.rows]
    title = f"{entry.number}. {', '.join(facts)}, seed {entry.seed}"
    return "\n".join(["", title, edge, *rows, edge])


def _check_writable(name: str) -> None:
    with _draft(name) as (draft, target):
        if target.is_dir():
            raise BadInputError(f"{name or '.'} is a folder: name a file, such as booklet.pdf.")
        if not name.lower().endswith(".pdf"):
            raise BadInputError(f"A booklet's name must end in .pdf, unlike {name!r}.")
        if not target.parent.is_dir():
            raise BadInputError(f"{name} cannot be written: its folder does not exist.")
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BadInputError(f"{name} cannot be written: it is read-only, or no ordinary file.")
        draft.touch()


def _save(name: str, data: bytes) -> None:
    with _draft(name) as (draft, target):
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def _draft(name: str) -> Iterator[tuple[Path, Path]]:
    """A passing name and the real one beside it, so that an old file gives way to a whole one."""
    try:
        target = Path(os.path.realpath(name))
        draft = target.parent / f".sapper-{secrets.token_hex(8)}.part"
        try:
            yield draft, target
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as error:
        raise BadInputError(f"{name} cannot be written: {error.strerror}.") from None


COMMANDS = [puzzle]
