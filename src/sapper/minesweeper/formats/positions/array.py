"""The JSON array of rows that Metasweeper copies."""

import json
import re
from collections.abc import Sequence

from sapper.core.i18n import tr, trn
from sapper.minesweeper.formats.positions import text
from sapper.minesweeper.formats.positions.text import Line, Position, UnreadableError
from sapper.minesweeper.state import COVERED, FLAG
from sapper.solver.layout import MINE, NUMBERS

_START = re.compile(r'^[ \t`]*(\[\s*\[\s*(-?[0-9]|"|null|NaN|Infinity))', re.MULTILINE)
_MARKS = {
    **dict(enumerate(NUMBERS)),
    **{10: COVERED, 11: FLAG, 12: COVERED, 14: FLAG, 15: MINE, 16: MINE},
}
"""12 is a question mark, 14 a wrong flag, 15 the mine that was hit and 16 a shown mine."""
_LAYOUT_CODES = range(-1, 10)


def matches(lines: Sequence[Line]) -> bool:
    return _START.search("\n".join(line.raw for line in lines)) is not None


def read(lines: Sequence[Line]) -> Position:
    rows = _parse(lines)
    text.check_sides(len(rows[0]), len(rows), None)
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            reason = trn(
                "row {number} has {count} square, but row 1 has {width}.",
                "row {number} has {count} squares, but row 1 has {width}.",
                len(row),
                number=number,
                width=len(rows[0]),
            )
            raise UnreadableError(None, reason)
        if unknown := [code for code in row if code not in _MARKS]:
            if all(code in _LAYOUT_CODES for other in rows for code in other):
                reason = text.is_layout(
                    tr("If {mark} means covered, write 10 for it.", mark=unknown[0])
                )
            else:
                reason = tr(
                    "{mark} in row {number} is not a square: use 0 to 8, 10 for covered and 11 "
                    "for a flag.",
                    mark=unknown[0],
                    number=number,
                )
            raise UnreadableError(None, reason)
    return Position(tuple("".join(_MARKS[code] for code in row) for row in rows), None)


def _parse(lines: Sequence[Line]) -> list[list[int]]:
    whole = "\n".join(line.raw for line in lines)
    start = next(_START.finditer(whole)).start(1)
    try:
        rows, end = json.JSONDecoder().raw_decode(whole, start)
    except (ValueError, RecursionError) as error:
        at = error.pos if isinstance(error, json.JSONDecodeError) else start
        line = lines[whole.count("\n", 0, at)].number
        raise UnreadableError(line, tr("the array of rows is not valid JSON.")) from None
    if re.search(r"\[\s*-?[0-9]+\s*,", f"{whole[:start]} {whole[end:]}"):
        raise UnreadableError(None, tr("there is a row outside the array; give only one array."))
    if not all(isinstance(row, list) and all(type(code) is int for code in row) for row in rows):
        raise UnreadableError(None, tr("each row of the array must be a list of whole numbers."))
    return list(rows)
