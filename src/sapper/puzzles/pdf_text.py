"""Measures, wraps and draws a PDF's text, which may need several fonts in one line."""

import re
from itertools import groupby
from typing import Final

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from sapper.puzzles.fonts import font_for
from sapper.puzzles.pdf_drawing import BOLD, PLAIN

_FILL: Final = 0
_FILL_AND_STROKE: Final = 2
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_OPENERS = "“\u2018\uff08《「"
_UNBREAKABLE = re.compile(
    f"[{_OPENERS}]*[{_IDEOGRAPHS}][^\\w {_OPENERS}]* *|(?:(?![{_OPENERS}]*[{_IDEOGRAPHS}])[^ ])+ *"
)
"""An ideograph or a word, with its punctuation. Chinese has no spaces to break at."""


def width_of(text: str, points: float, *, bold: bool = False) -> float:
    return float(sum(stringWidth(run, font, points) for font, run in _runs(text, bold)))


def wrap(text: str, points: float, room: float) -> list[str]:
    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if lines[-1] and width_of((lines[-1] + piece).rstrip(), points) > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def draw_text(
    canvas: Canvas,
    text: str,
    x: float,
    baseline: float,
    points: float,
    room: float,
    *,
    bold: bool = False,
    right: bool = False,
) -> float:
    """Returns its width, which is shrunk to fit the room. With `right`, it ends at `x`."""
    natural = width_of(text, points, bold=bold)
    width = min(natural, room)
    points *= width / natural
    canvas.saveState()
    canvas.setLineWidth(points / 36)
    line = canvas.beginText(x - width if right else x, baseline)
    for font, run in _runs(text, bold):
        line.setFont(font, points)
        # Only Helvetica has a bold face, so an outline thickens the others, unless they are small.
        outlined = bold and font != BOLD and points > 12
        line.setTextRenderMode(_FILL_AND_STROKE if outlined else _FILL)
        line.textOut(run)
    canvas.drawText(line)
    canvas.restoreState()
    return width


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    runs = [(font or PLAIN, "".join(run)) for font, run in groupby(text, font_for)]
    return [(BOLD if bold and font == PLAIN else font, run) for font, run in runs]
