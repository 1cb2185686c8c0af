"""The solver's entry points. They take rows of characters, and return chances and moves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sapper.core.grid import Square, spell
from sapper.core.i18n import tr, trn
from sapper.core.jit import Array, compiling
from sapper.solver.board import COVERED, MINE, NOWHERE, SAFE, load, mark_proved
from sapper.solver.count import count, count_with_chances
from sapper.solver.errors import ImpossibleError, TooHardError
from sapper.solver.graph import COUNTED, FEWEST, MOST, TOO_HARD

MAX_SIDE = 100

_UNKNOWN = 127
_MARKS = {**{str(n): n for n in range(9)}, **dict.fromkeys("HF?", COVERED), "*": MINE}
_CODES = bytes(_MARKS.get(chr(code), _UNKNOWN) for code in range(256))


@dataclass(frozen=True, slots=True)
class Analysis:
    chances: list[list[float]]
    safe: list[Square]
    mines: list[Square]
    """Both lists hold proved squares that are still covered, in reading order."""


def chances(rows: Sequence[str], mines: int) -> list[list[float]]:
    """The exact chance of a mine on each square. `*` is a known mine, and counts in `mines`."""
    board, stride = read(rows)
    return _to_rows(_exact_chances(board, stride, mines), stride)


def analyse(rows: Sequence[str], mines: int) -> Analysis:
    board, stride = read(rows)
    odds = _exact_chances(board, stride, mines)
    mark_proved(board, stride, odds)
    mined = [(row, col) for row, col in _squares(board, stride, MINE) if rows[row][col] != "*"]
    return Analysis(_to_rows(odds, stride), _squares(board, stride, SAFE), mined)


def best_moves(rows: Sequence[str], mines: int) -> list[Square]:
    """Every square that is proved safe, or else the best guess. Empty if the game is won.

    Past the work budget it gives those that single numbers prove, if there are any.
    """
    board, stride = read(rows)
    try:
        mark_proved(board, stride, _exact_chances(board, stride, mines))
    except TooHardError:
        if SAFE not in board:
            raise
    if SAFE in board or COVERED not in board:
        return _squares(board, stride, SAFE)
    if not any(mark.isdigit() for line in rows for mark in line) and MINE not in board:
        return [first_click(stride - 2, len(rows), opening=False)]
    from sapper.solver.guess import best_guess

    return [_square(best_guess(board, stride, mines), stride)]


def first_click(width: int, height: int, opening: bool) -> Square:
    """A corner is likeliest to be a zero. A guaranteed zero opens more away from the edge."""
    inset = 0 if not opening else 3 if width * height > 256 else 2
    return min(inset, (height - 1) // 2), min(inset, (width - 1) // 2)


@compiling()
def warm_up() -> None:
    """Compiles the kernels, or loads them from disk."""
    best_moves(["1" + "H" * 8, *["H" * 9] * 8], 10)  # This guess goes through every step.


def read(rows: Sequence[str]) -> tuple[Array, int]:
    """The board as an array for the kernels, after `propagate`, and its stride (row length)."""
    if isinstance(rows, str) or not rows or not rows[0]:
        raise ValueError(tr("A position is a list of rows, each with at least one square."))
    width = len(rows[0])
    if max(width, len(rows)) > MAX_SIDE:
        raise ValueError(
            trn(
                "A side can have at most {count} square, not {size}.",
                "A side can have at most {count} squares, not {size}.",
                MAX_SIDE,
                size=f"{width}×{len(rows)}",
            )
        )
    for number, line in enumerate(rows, 1):
        if len(line) != width:
            raise ValueError(
                trn(
                    "Row {row} has {count} square, but row 1 has {width}.",
                    "Row {row} has {count} squares, but row 1 has {width}.",
                    len(line),
                    row=number,
                    width=width,
                )
            )
    codes = "".join(rows).encode("ascii", "backslashreplace").translate(_CODES)
    if _UNKNOWN in codes:
        row, col = divmod(codes.index(_UNKNOWN), width)
        raise ValueError(
            tr(
                "{character} at {square} is not 0 to 8, H or F.",
                character=repr(rows[row][col]),
                square=spell((row, col)),
            )
        )
    board, unmet_clue = load(np.frombuffer(codes, np.int8), width)
    if unmet_clue != NOWHERE:
        raise _unmet_error(unmet_clue, width + 2)
    return board, width + 2


def _exact_chances(board: Array, stride: int, mines: int) -> Array:
    if not isinstance(mines, int | np.integer) or not 0 <= mines <= MAX_SIDE**2:
        raise ImpossibleError(tr("This position cannot hold {mines} mines.", mines=repr(mines)))
    status, unmet_clue, _, odds, _ = count_with_chances(board, stride, int(mines))
    if status == COUNTED:
        return odds
    if status == TOO_HARD:
        raise TooHardError(tr("This position has too many linked numbers to be counted exactly."))
    if unmet_clue != NOWHERE:
        raise _unmet_error(unmet_clue, stride)
    counted = count(board, stride, int(mines))
    found, end = counted.frontier.mines_found, counted.graph.nodes[-1]
    least, most = found + end[FEWEST], found + end[MOST] + counted.frontier.interior
    raise ImpossibleError(_why_total_fails(int(mines), int(least), int(most)))


def _why_total_fails(mines: int, least: int, most: int) -> str:
    if mines < least:
        return trn(
            "A total of {count} mine cannot be met: this position needs at least {least}.",
            "A total of {count} mines cannot be met: this position needs at least {least}.",
            mines,
            least=least,
        )
    if mines > most:
        return trn(
            "A total of {count} mine cannot be met: this position has room for at most {most}.",
            "A total of {count} mines cannot be met: this position has room for at most {most}.",
            mines,
            most=most,
        )
    return trn(
        "No layout with exactly {count} mine fits these numbers.",
        "No layout with exactly {count} mines fits these numbers.",
        mines,
    )


def _unmet_error(at: int, stride: int) -> ImpossibleError:
    square = _square(at, stride)
    return ImpossibleError(
        tr("The number at {square} cannot be met.", square=spell(square)), square
    )


def _square(at: int, stride: int) -> Square:
    return int(at) // stride - 1, int(at) % stride - 1


def _squares(board: Array, stride: int, mark: int) -> list[Square]:
    return [_square(at, stride) for at in np.flatnonzero(board == mark).tolist()]


def _to_rows(odds: Array, stride: int) -> list[list[float]]:
    rows: list[list[float]] = odds.reshape(-1, stride)[1:-1, 1:-1].tolist()
    return rows
