"""What each mark of a typed board means, which depends on the other marks that it uses."""

from collections.abc import Sequence

from sapper.core.grid import Grid, Rows, find
from sapper.core.i18n import tr
from sapper.minesweeper.formats.positions.text import Line, UnreadableError, is_layout
from sapper.minesweeper.state import COVERED, FLAG
from sapper.solver.layout import MINE, NUMBERS


def _meanings(covered: str, flags: str, mines: str) -> dict[str, str]:
    return {
        **{digit: digit for digit in NUMBERS},
        **dict.fromkeys(covered, COVERED),
        **dict.fromkeys(flags, FLAG),
        **dict.fromkeys(mines, MINE),
    }


PLAIN = _meanings("Hh?#", "Ff", "")

METASWEEPER = _meanings("Uu⬜?❓", "Ff🚩#❌", "Xx💥@💣*")
"""A wrong flag (# or ❌) stays a flag, which the solver never trusts."""

_COVERED, _FLAGS = "HhUu#?❓⬜⬛■□", "Ff!🚩⚑❌"
_COMMON = _meanings(_COVERED, _FLAGS, "💥💣")
_HILL = {"m": COVERED, "M": FLAG}
"""Hill's Java programs write a covered mine as m. The player cannot see it, so it is covered."""

KNOWN = frozenset([*METASWEEPER, *_COMMON, *_HILL, *"-."])
"""Every mark that is a square in some alphabet."""


def check_marks(line: Line) -> None:
    if unknown := [mark for mark in line.marks if mark not in KNOWN]:
        raise UnreadableError(line.number, _refusal(unknown[0], set()))


def translate(board: Sequence[Line], *, sized: bool) -> Rows:
    """The rows in Sapper's marks. `sized` says that they are under a WIDTHxHEIGHT line."""
    used = {mark for line in board for mark in line.marks}
    meanings = _alphabet(used, sized)
    for line in board:
        if unclear := [mark for mark in line.marks if mark not in meanings]:
            raise UnreadableError(line.number, _refusal(unclear[0], used))
    rows = tuple("".join(meanings[mark] for mark in line.marks) for line in board)
    if {".", "0"} <= used:
        _check_dots(board, rows)
    return rows


def _alphabet(used: set[str], sized: bool) -> dict[str, str]:
    meanings = dict(_COMMON)
    covers = used & set(_COVERED)
    besides_questions = covers - set("?❓")
    if used & set("Uu⬜@") and not used & set("Hh"):
        meanings |= METASWEEPER
    elif not besides_questions:
        # Beside another mark for covered, x could be a mine and - could be a zero.
        if used & set("xX"):
            meanings |= dict.fromkeys("xX", COVERED)
        elif not covers or used & set("0."):
            meanings["-"] = COVERED
    if ("h" in used or sized) and used.isdisjoint("Uu"):
        meanings |= _HILL
    covering = {mark for mark in used if meanings.get(mark) == COVERED}
    if covering:
        meanings["."] = "0"
    # A flag claims nothing, so * is a shown mine only in Sapper's own form or beside flags.
    if (sized and covering <= {"H"}) or (covering and used & set(_FLAGS)):
        meanings["*"] = MINE
    elif covering:
        meanings.setdefault("*", FLAG)
    return meanings


def _refusal(mark: str, used: set[str]) -> str:
    if "*" in used and mark in "*." and used <= set(NUMBERS + "*."):
        return is_layout(tr("If {mark} means covered, write H for it.", mark=repr(mark)))
    if mark in KNOWN:
        return tr(
            "{mark} is not a square here, since it could mean more than one thing: use "
            "0 to 8, H for covered and F for a flag.",
            mark=repr(mark),
        )
    return tr(
        "{mark} is not a square: use 0 to 8, H for covered and F for a flag.", mark=repr(mark)
    )


def _check_dots(board: Sequence[Line], rows: Rows) -> None:
    """Where zeros are also written as 0, a dot that has not opened its neighbours is in doubt."""
    grid = Grid.of(rows)
    for row, col in find([line.marks for line in board], "."):
        if any(rows[r][c] not in NUMBERS for r, c in grid.around((row, col))):
            raise UnreadableError(board[row].number, _refusal(".", set()))
