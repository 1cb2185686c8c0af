"""Position files: rows of squares under a `WIDTHxHEIGHTxMINES` line, however they were saved."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from sapper.core.grid import Rows, Square, tally
from sapper.core.text import decode
from sapper.minesweeper.screenshot import limits, read_screenshot
from sapper.minesweeper.sizes import MAX_SIDE
from sapper.minesweeper.state import COVERED, FLAG
from sapper.solver.layout import MINE, NUMBERS

MAX_BYTES = 256 * 1024
"""Room for the largest board in UTF-16, with each square quoted and separated."""

MAX_LINES = 1000
MARKS = NUMBERS + COVERED + FLAG + MINE

_ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252", "latin_1")
_ALIASES = str.maketrans("hf?#", COVERED + FLAG + COVERED * 2)
_SEPARATORS = ",;\t|"
_PADDING = f"{_SEPARATORS} \"'"
_EMPTY_CELL = re.compile(f"[{_SEPARATORS}][ \"']*[{_SEPARATORS}]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a\0]")
"""With NUL among them, the squares of UTF-16 read right even if it has no byte order mark."""
_NUMBER = r"\s*(-?[0-9]{1,9})\s*"
_SIZE_LINE = re.compile(f"#?{_NUMBER}[x×*]{_NUMBER}(?:[x×*/]{_NUMBER})?", re.IGNORECASE)


class PositionError(ValueError):
    """A position that cannot be read. The message names the file and line, where there are any."""

    def __init__(self, source: str, line: int | None, reason: str) -> None:
        place = ", ".join(filter(None, [source, f"line {line}" if line else ""]))
        message = f"{place}: {reason}" if place else reason
        super().__init__(message if source else message[0].upper() + message[1:])


@dataclass(frozen=True, slots=True)
class Position:
    rows: Rows
    mines: int | None
    doubtful: tuple[Square, ...] = ()
    row_lines: tuple[int, ...] = ()
    """The line of the file that each row is on."""
    mines_line: int | None = None

    def line_of(self, square: Square | None) -> int | None:
        """The line to report for a square, or for the mine count if there is no square."""
        return self.row_lines[square[0]] if square and self.row_lines else self.mines_line


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str

    @property
    def marks(self) -> str:
        return re.sub(f"[\\s{_PADDING}]", "", self.text).translate(_ALIASES)

    @property
    def bad_marks(self) -> list[str]:
        return [mark for mark in self.marks if mark not in MARKS]


def read_position(data: bytes, mines: int | None = None, source: str = "") -> Position:
    """Reads a file's bytes. `mines` takes the place of the count in the file, if it has one."""
    if limits.is_picture(data):
        reading = read_screenshot(data)
        return Position(reading.rows, mines, reading.doubtful)
    lines = _lines(data, source)
    if len(lines) > MAX_LINES:
        reason = f"a position can have at most {MAX_LINES} lines of text, and {MAX_SIDE} rows."
        raise PositionError(source, lines[MAX_LINES].number, reason)
    sizes = [(line.number, size) for line in lines if (size := _SIZE_LINE.fullmatch(line.text))]
    if len(sizes) > 1 and sizes[0][1][3] is not None:
        raise PositionError(source, sizes[1][0], "a second position starts here; give only one.")
    size_line, size = sizes[-1] if sizes else (None, None)
    board = _without_prose([line for line in lines if line.number > (size_line or 0)])
    if not board:
        raise PositionError(source, size_line, "there are no rows of squares (0 to 8, H and F).")
    width, height = (int(size[1]), int(size[2])) if size else (_usual_width(board), len(board))
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        reason = f"a board has sides from 1 to {MAX_SIDE}, not {width} by {height}."
        raise PositionError(source, size_line or board[0].number, reason)
    for line in board:
        if error := _row_error(line, width, size_line):
            raise PositionError(source, line.number, error)
    if len(board) != height:
        reason = f"this gives a height of {height}, but the rows below number {len(board)}."
        raise PositionError(source, size_line, reason)

    mines_line = None
    if mines is None and size and size[3] is not None:
        mines, mines_line = int(size[3]), size_line
    rows = tuple(line.marks for line in board)
    covered = tally(rows, COVERED + FLAG + MINE)
    if mines is not None and not 0 <= mines <= covered:
        reason = f"the covered squares can hold from 0 to {covered} mines, not {mines}."
        raise PositionError(source, mines_line, reason)
    return Position(rows, mines, (), tuple(line.number for line in board), mines_line)


def _lines(data: bytes, source: str) -> list[_Line]:
    if len(data) > MAX_BYTES:
        raise PositionError(source, None, f"a position can have at most {MAX_BYTES // 1024} KiB.")
    text = unicodedata.normalize("NFKC", decode(data, _ENCODINGS))
    if "\0\0\0" in text:
        raise PositionError(source, None, "this is not a text file, so it is not a position.")
    text = _INVISIBLE.sub("", text)
    lines = (line.strip().strip(_PADDING) for line in re.split("\r{0,2}\n|\r", text))
    return [_Line(number, line) for number, line in enumerate(lines, 1) if line]


def _usual_width(lines: list[_Line]) -> int:
    widths = Counter(len(line.marks) for line in lines if not line.bad_marks)
    return widths.most_common(1)[0][0] if widths else len(lines[-1].marks)


def _without_prose(lines: list[_Line]) -> list[_Line]:
    """Drops a title above the rows and notes below them, but never a row with a typo."""
    width = _usual_width(lines) if lines else 0

    def is_row(line: _Line) -> bool:
        marks, bad_marks = line.marks, line.bad_marks
        if not bad_marks or tally([marks], COVERED + FLAG) > len(bad_marks):
            return True
        words = len({mark for mark in bad_marks if mark.isalpha()}) > 1
        return len(marks) == width and not (words and len(bad_marks) * 2 >= width)

    rows = [index for index, line in enumerate(lines) if is_row(line)]
    return lines[rows[0] : rows[-1] + 1] if rows else []


def _row_error(line: _Line, width: int, size_line: int | None) -> str | None:
    if line.bad_marks:
        return f"{line.bad_marks[0]!r} is not a square: use 0 to 8, H for covered and F for a flag."
    if _EMPTY_CELL.search(line.text):
        return "a square is blank: write 0 if it is open, or H if it is covered."
    if len(line.marks) != width:
        wanted = f"line {size_line} gives a width of" if size_line else "the others have"
        return f"this row has {len(line.marks)} squares, but {wanted} {width}."
    return None
