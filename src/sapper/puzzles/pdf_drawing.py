"""Draws one puzzle on a PDF page, in black and white alone."""

from collections.abc import Set
from math import cos, radians, sin

from reportlab.pdfgen.canvas import Canvas

from sapper.core.grid import Grid, Square
from sapper.puzzles.puzzle import BLANK, Clues, KindName

PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
BLACK, WHITE = 0, 1
ROUND = 1
DIGIT_HEIGHT = 0.7
"""As a share of the font's size."""


def draw_puzzle(
    canvas: Canvas, clues: Clues, placed: Set[Square], left: float, top: float, square: float
) -> None:
    grid = Grid.of(clues.rows)
    walled = clues.kind == "lights"
    points = 0.62 * square
    canvas.saveState()
    canvas.setFont(BOLD, points)
    for row, col in grid:
        mark = clues.rows[row][col]
        x, y = left + (col + 0.5) * square, top - (row + 0.5) * square
        if walled and mark != BLANK:
            canvas.rect(x - square / 2, y - square / 2, square, square, stroke=0, fill=1)
        if mark.isdigit():
            canvas.setFillGray(WHITE if walled else BLACK)
            canvas.drawCentredString(x, y - points * DIGIT_HEIGHT / 2, mark)
            canvas.setFillGray(BLACK)
        if (row, col) in placed:
            draw_piece(canvas, clues.kind, x, y, square)
    xs = [left + col * square for col in range(grid.width + 1)]
    ys = [top - row * square for row in range(grid.height + 1)]
    canvas.setLineWidth(min(0.5, square / 36))
    canvas.grid(xs, ys)
    canvas.setLineWidth(min(1.6, square / 12))
    canvas.rect(left, ys[-1], grid.width * square, grid.height * square)
    canvas.restoreState()


def draw_piece(canvas: Canvas, kind: KindName, x: float, y: float, square: float) -> None:
    """A mine or a lamp, centred in a square of that side."""
    canvas.saveState()
    canvas.translate(x, y)
    canvas.scale(square, square)
    canvas.setLineCap(ROUND)
    canvas.setLineJoin(ROUND)
    if kind == "mines":
        _draw_mine(canvas)
    else:
        _draw_lamp(canvas)
    canvas.restoreState()


def _draw_mine(canvas: Canvas) -> None:
    canvas.setLineWidth(0.07)
    for angle in map(radians, range(0, 180, 45)):
        x, y = 0.33 * cos(angle), 0.33 * sin(angle)
        canvas.line(-x, -y, x, y)
    canvas.circle(0, 0, 0.25, stroke=0, fill=1)
    canvas.setFillGray(WHITE)
    canvas.circle(-0.08, 0.08, 0.055, stroke=0, fill=1)


def _draw_lamp(canvas: Canvas) -> None:
    canvas.setLineWidth(0.06)
    bulb = canvas.beginPath()
    bulb.arc(-0.24, -0.13, 0.24, 0.35, startAng=-40, extent=260)
    bulb.lineTo(-0.1, -0.18)
    bulb.lineTo(0.1, -0.18)
    bulb.close()
    canvas.drawPath(bulb)
    canvas.rect(-0.1, -0.28, 0.2, 0.1, fill=1)
    canvas.line(-0.04, -0.34, 0.04, -0.34)
