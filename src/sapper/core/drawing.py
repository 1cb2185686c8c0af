"""Draws a board as text for a terminal and as HTML for a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple


class Cell(NamedTuple):
    """One square, in CSS colours. The text alone must tell it apart, as a terminal has no more."""

    text: str
    colour: str = "#222"
    background: str = "#f4f4f4"


Board = Sequence[Sequence[str | Cell]]
"""Rows of cells. A string is a mark of Minesweeper or Flags, so their rows serve as they are."""

BLUE, RED, GREY = "#1d4ed8", "#b91c1c", "#b8bec7"

_NUMBER_COLOURS = (BLUE, "#166534", RED, "#1e1b6b", "#7c2d12", "#0f766e", "#222", "#555")
_MARKS = {
    **{str(count): Cell(str(count), colour) for count, colour in enumerate(_NUMBER_COLOURS, 1)},
    "0": Cell("0", "#aaa"),
    "H": Cell("H", "#8b929c", GREY),
    "F": Cell("F", RED, GREY),
    "*": Cell("*", "#fff", "#222"),
    "X": Cell("X", "#fff", RED),
    "W": Cell("W", RED, GREY),
    "#": Cell("#", "#fff", "#222"),
    "A": Cell("A", "#fff", BLUE),
    "B": Cell("B", "#fff", RED),
}
# Inline, because notebooks strip style sheets from untrusted output.
_SQUARE = "box-sizing:border-box;min-width:2em;height:2em;padding:0 .25em;text-align:center;"
_LABEL = f'<th style="{_SQUARE}font-weight:normal">'


def draw_text(board: Board, caption: str = "") -> str:
    """The board in aligned columns, under its caption, with rows and columns numbered from 0."""
    table = [["", *map(str, range(len(board[0])))]]
    table += [[str(row), *(_cell(mark).text for mark in line)] for row, line in enumerate(board)]
    width = max(len(text) for line in table for text in line)
    lines = [" ".join(text.rjust(width) for text in line).rstrip() for line in table]
    return "\n".join([caption, *lines] if caption else lines)


def draw_html(board: Board, caption: str = "") -> str:
    """The same as a table, for `_repr_html_`."""
    lines = [_labels("", *range(len(board[0])))]
    lines += [_labels(row) + "".join(map(_square, line)) for row, line in enumerate(board)]
    return (
        (f'<p style="white-space:pre-line">{escape(caption)}</p>' if caption else "")
        + '<table style="border-collapse:collapse;color:inherit;font-family:monospace">'
        + "".join(f"<tr>{line}</tr>" for line in lines)
        + "</table>"
    )


@dataclass(frozen=True, repr=False)
class Drawing:
    """A board that shows itself in a terminal and in a notebook."""

    board: Board

    def __repr__(self) -> str:
        return draw_text(self.board)

    def _repr_html_(self) -> str:
        return draw_html(self.board)


def _cell(mark: str | Cell) -> Cell:
    return mark if isinstance(mark, Cell) else _MARKS.get(mark) or Cell(mark)


def _labels(*labels: object) -> str:
    return "".join(f"{_LABEL}{label}</th>" for label in labels)


def _square(mark: str | Cell) -> str:
    text, colour, background = map(escape, _cell(mark))
    style = f"border:1px solid #888;font-weight:bold;color:{colour};background:{background}"
    return f'<td style="{_SQUARE}{style}">{text}</td>'
