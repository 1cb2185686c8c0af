"""Rows of marks, as people type them and as `.mine` files and janko.at hold them.

Above the rows there may be `WIDTHxHEIGHTxMINES`, `ROWS COLUMNS MINES`, or a mine count alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sapper.core.grid import Grid
from sapper.core.i18n import msgid, tr, trn
from sapper.minesweeper.formats.positions import text
from sapper.minesweeper.formats.positions.alphabets import KNOWN, PLAIN, check_marks, translate
from sapper.minesweeper.formats.positions.prose import usual_width, without_prose
from sapper.minesweeper.formats.positions.text import SIZE_LINE, Line, Position, UnreadableError

_COUNTS = re.compile("(0|[1-9][0-9]{0,3})( (0|[1-9][0-9]{0,3})){0,2}")
_NO_ROWS = msgid("there are no rows of squares (0 to 8, H and F).")


@dataclass(frozen=True, slots=True)
class _Header:
    line: int | None = None
    mines: int | None = None
    width: int | None = None
    height: int | None = None


def read(lines: Sequence[Line]) -> Position:
    sized = _under_size_line(lines)
    header, board = sized or _under_counts(lines)
    if not board:
        raise UnreadableError(header.line, tr(_NO_ROWS))
    stated_on = None if header.width is None else header.line
    width = usual_width(board) if header.width is None else header.width
    height = len(board) if header.height is None else header.height
    text.check_sides(width, height, stated_on or board[0].number)
    for line in board:
        _check_cells(line)
        check_marks(line)
    text.check_width(board, width, stated_on)
    rows = translate(board, sized=sized is not None)
    text.check_height(board, height, stated_on)
    if len(rows) == 1 and board[0].marks.isdigit() and rows[0].strip("0"):
        raise UnreadableError(
            board[0].number, tr("this is a line of numbers with no rows below it.")
        )
    mines_line = None if header.mines is None else header.line
    return Position(rows, header.mines, (), tuple(line.number for line in board), mines_line)


def _under_size_line(lines: Sequence[Line]) -> tuple[_Header, list[Line]] | None:
    sizes = _size_lines(lines)
    if not sizes:
        return None
    if len(sizes) > 1 and sizes[0].mines is not None:
        raise UnreadableError(sizes[1].line, tr("a second position starts here; give only one."))
    header = sizes[-1]
    start = next(index for index, line in enumerate(lines) if line.number == header.line)
    for line in lines[:start]:
        marks = set(line.marks)
        like_row = marks <= KNOWN and not line.marks.isdigit() and marks - set("#-*.!?")
        if like_row and len(line.marks) == header.width and not SIZE_LINE.fullmatch(line.text):
            reason = tr(
                "this could be a row, but it is above the size on line {line}.", line=header.line
            )
            raise UnreadableError(line.number, reason)
    return header, without_prose(lines[start + 1 :], header.width or 0)


def _size_lines(lines: Sequence[Line]) -> list[_Header]:
    """A row such as 1x2 or 2*3 also looks like a size, so the other rows decide which it is."""
    others = [line for line in lines if not SIZE_LINE.fullmatch(line.text)]
    width = usual_width(others or lines)
    rows = without_prose(others, width)
    x_is_no_mark = any(mark in line.marks for line in rows for mark in "Hh")
    sizes: list[_Header] = []
    started = False
    for index, line in enumerate(lines):
        fits = len(line.marks) == width and set(line.marks) <= KNOWN
        if match := SIZE_LINE.fullmatch(line.text):
            mines = int(match[3]) if match[3] else None
            size = _Header(line.number, mines, int(match[1]), int(match[2]))
            # A corner has only three neighbours, so no first row starts with 4 or more.
            heads = not started and (
                line.marks[0] in "45678"
                or (
                    size.width == width
                    and size.height == len(without_prose(lines[index + 1 :], width))
                )
            )
            if heads or not fits or (x_is_no_mark and "x" in line.marks.lower()):
                sizes.append(size)
                width, started = size.width or width, size.mines is not None
                continue
        started = started or fits
    return sizes


def _under_counts(lines: Sequence[Line]) -> tuple[_Header, list[Line]]:
    board = without_prose(lines, usual_width(lines))
    above = [line for line in lines if board and line.number <= board[0].number]
    tops = [line for line in above if _COUNTS.fullmatch(" ".join(line.tokens))]
    if not tops:
        return _Header(), board
    top = tops[-1]
    below = [line for line in lines if line.number > top.number]
    width = usual_width(below)
    rest = without_prose(below, width)
    if not rest or (len(top.tokens) > 1 and "0" in top.tokens[:2]):
        return _Header(), board
    first, *more = map(int, top.tokens)
    fits = len(top.marks) == width and "9" not in top.marks
    if not more:
        if fits and len(rest[0].tokens) == 1:
            return _Header(), board
        like_row = "9" not in top.marks or abs(len(top.marks) - width) < 2
        if like_row and first > width * len(rest):
            reason = trn(
                "this is neither a row of {count} square nor a mine count that fits.",
                "this is neither a row of {count} squares nor a mine count that fits.",
                width,
            )
            raise UnreadableError(top.number, reason)
        return _Header(top.number, first), rest
    second, mines = more[0], more[1] if len(more) > 1 else None
    agrees = sorted((first, second)) == sorted((len(rest), width))
    if fits and (not agrees or (len(top.tokens) == width and _is_row(top, rest))):
        return _Header(), board
    if (first, second) == (width, len(rest)):
        first, second = second, first
    return _Header(top.number, mines, width=second, height=first), rest


def _is_row(top: Line, rest: Sequence[Line]) -> bool:
    """Decides for a line that is as wide as a row, and also gives the size of the rows below."""
    pair, grid = (top.marks, rest[0].marks.ljust(len(top.marks))), Grid(len(top.marks), 2)
    for col, digit in enumerate(top.marks):
        if int(digit) > sum(not pair[r][c].isdigit() for r, c in grid.around((0, col))):
            return False
    if any(mark not in PLAIN for line in rest for mark in line.marks):
        reason = tr("this could be a row or the board's size: put WIDTHxHEIGHTxMINES on top.")
        raise UnreadableError(top.number, reason)
    return True


def _check_cells(line: Line) -> None:
    text.check_no_blank(line)
    codes = [token for token in line.tokens if re.fullmatch("-?[0-9]{1,2}", token)]
    long = [token for token in codes if len(token) > 1]
    if long and len(codes) == len(line.tokens) > 2:
        reason = tr(
            "{mark} is not a square: use 0 to 8, H for covered and F for a flag.",
            mark=repr(long[0]),
        )
        raise UnreadableError(line.number, reason)
