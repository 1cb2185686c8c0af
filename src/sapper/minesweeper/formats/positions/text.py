"""What the readers share: numbered lines, their result, and the checks on a board's shape."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sapper.core.drawing import draw_html, draw_text
from sapper.core.grid import Rows, Square
from sapper.core.i18n import tr, trn
from sapper.core.text import decode
from sapper.minesweeper.sizes import MAX_SIDE

MAX_BYTES = 256 * 1024
"""Room for the largest board in UTF-16, with each square quoted and separated."""

MAX_LINES = 1000
_SEPARATORS = ",;\t|"

_NUMBER = r"\s*(-?[0-9]{1,9})\s*"
SIZE_LINE = re.compile(f"#?{_NUMBER}[x×*]{_NUMBER}(?:[x×*/]{_NUMBER})?", re.IGNORECASE)

_EMPTY_CELL = re.compile(f"[{_SEPARATORS}][ \"']*[{_SEPARATORS}]")
_ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252", "latin_1")
_PADDING = f"{_SEPARATORS} \"'`"
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u20e3\x1a\0]")
"""With NUL among them, UTF-16 needs no byte order mark. Without U+20E3, a keycap is its digit."""


class UnreadableError(ValueError):
    """A reader's refusal: the line at fault, if there is one, and a sentence in lower case."""

    def __init__(self, line: int | None, reason: str) -> None:
        super().__init__(reason)
        self.line = line


@dataclass(frozen=True, slots=True)
class Position:
    rows: Rows
    mines: int | None
    """The total, with flagged and shown mines, if the source gives it."""
    doubtful: tuple[Square, ...] = ()
    """The squares of a picture that a person should check."""
    row_lines: tuple[int, ...] = ()
    """The line of the file that each row is on, if each has one."""
    mines_line: int | None = None

    def line_of(self, square: Square | None) -> int | None:
        """The line to report for a square, or for the mine count if there is no square."""
        return self.row_lines[square[0]] if square and self.row_lines else self.mines_line

    def __str__(self) -> str:
        return draw_text(self.rows, self._caption())

    def _repr_html_(self) -> str:
        return draw_html(self.rows, self._caption())

    def _caption(self) -> str:
        size = f"{len(self.rows[0])}x{len(self.rows)}"
        size += ", mines not given" if self.mines is None else f"/{self.mines}"
        return f"{size}, check {', '.join(map(str, self.doubtful))}" if self.doubtful else size


@dataclass(frozen=True)
class Line:
    number: int
    raw: str

    @cached_property
    def text(self) -> str:
        """Without indentation, a Markdown quote's `>`, or the padding of a spreadsheet."""
        return self.raw.strip().lstrip(">" + _PADDING).rstrip(_PADDING)

    @cached_property
    def tokens(self) -> list[str]:
        return re.findall(f"[^\\s{_PADDING}]+", self.text)

    @cached_property
    def marks(self) -> str:
        return "".join(self.tokens)


def is_layout(advice: str) -> str:
    """The refusal of a layout, followed by a sentence on what to do."""
    refusal = tr("this is a layout, which shows every mine, and not a position to solve.")
    return f"{refusal} {advice}"


def split_lines(data: bytes) -> list[Line]:
    """The lines that are not blank."""
    if len(data) > MAX_BYTES:
        raise UnreadableError(
            None, tr("a position can have at most {most} KiB.", most=MAX_BYTES // 1024)
        )
    text = unicodedata.normalize("NFKC", decode(data, _ENCODINGS))
    if "\0\0\0" in text:
        reason = tr("this is not a text file, nor a PNG, JPEG or WebP picture.")
        raise UnreadableError(None, reason)
    raws = re.split("\r{0,2}\n|\r", _INVISIBLE.sub("", text))
    lines = []
    for number, raw in enumerate(raws, 1):
        if raw and (line := Line(number, raw)).marks:
            lines.append(line)
        if len(lines) > MAX_LINES:
            reason = tr(
                "a position can have at most {lines} lines of text, and {rows} rows.",
                lines=MAX_LINES,
                rows=MAX_SIDE,
            )
            raise UnreadableError(number, reason)
    return lines


def check_sides(width: int, height: int, line: int | None) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        reason = tr(
            "a board has sides from 1 to {max_side}, not {width} by {height}.",
            max_side=MAX_SIDE,
            width=width,
            height=height,
        )
        raise UnreadableError(line, reason)


def check_no_blank(line: Line) -> None:
    if _EMPTY_CELL.search(line.text):
        reason = tr("a square is blank: write 0 if it is open, or H if it is covered.")
        raise UnreadableError(line.number, reason)


def check_width(board: Sequence[Line], width: int, stated_on: int | None) -> None:
    for line in board:
        if (length := len(line.marks)) == width:
            continue
        if stated_on:
            reason = trn(
                "this row has {count} square, but line {line} gives a width of {width}.",
                "this row has {count} squares, but line {line} gives a width of {width}.",
                length,
                line=stated_on,
                width=width,
            )
        else:
            reason = trn(
                "this row has {count} square, but the others have {width}.",
                "this row has {count} squares, but the others have {width}.",
                length,
                width=width,
            )
        raise UnreadableError(line.number, reason)


def check_height(board: Sequence[Line], height: int, stated_on: int | None) -> None:
    if len(board) != height:
        reason = tr(
            "this gives a height of {height}, but the rows below number {rows}.",
            height=height,
            rows=len(board),
        )
        raise UnreadableError(stated_on, reason)


def only_one(starts: Sequence[Line]) -> Line:
    if len(starts) > 1:
        raise UnreadableError(starts[1].number, tr("a second position starts here; give only one."))
    return starts[0]
