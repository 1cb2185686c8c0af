"""Lays out a PDF of puzzles, with their solutions at the back. Importing this loads ReportLab."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sapper.core.grid import Grid
from sapper.puzzles.fonts import font_for
from sapper.puzzles.kinds import RULES, TITLES
from sapper.puzzles.pdf_drawing import BOLD, PLAIN, draw_puzzle, draw_token
from sapper.puzzles.series import Entry, Order

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 16 * mm
FOOT = 22 * mm
CAPTION = 6 * mm


@dataclass(frozen=True, slots=True)
class Part:
    """The measures of the puzzles' pages, or of the solutions'."""

    solved: bool
    head: float
    least_square: float
    most_square: float
    least_width: float
    """What a caption needs."""
    gap: float


PUZZLES = Part(False, 45 * mm, 7 * mm, 14 * mm, least_width=50 * mm, gap=9 * mm)
SOLUTIONS = Part(True, 32 * mm, 3.5 * mm, 5.5 * mm, least_width=15 * mm, gap=6 * mm)


@dataclass(frozen=True, slots=True)
class Plan:
    across: int
    down: int
    square: float


class Page(NamedTuple):
    part: Part
    plan: Plan
    entries: Sequence[Entry]


def booklet(order: Order, entries: Sequence[Entry]) -> bytes:
    """The same puzzles give the same bytes."""
    file = BytesIO()
    paper = PAPERS[order.paper]
    canvas = Canvas(file, paper, invariant=True, pageCompression=1, lang="en")
    canvas.setTitle(f"{TITLES[order.kind]}: {order.difficulty}, {_size(order.grid)}")
    canvas.setAuthor("Sapper")
    canvas.setCreator("Sapper")
    canvas.setSubject(f"Seed {order.seed}")
    front, back = (_pages(part, order, entries) for part in (PUZZLES, SOLUTIONS))
    # A blank page keeps the solutions off the back of a puzzle in a two-sided print.
    pages = [*front, *[None] * (len(front) % 2), *back]
    for number, page in enumerate(pages, 1):
        if page:
            _draw_head(canvas, order, page.part)
            _draw_entries(canvas, order, *page)
        _draw_foot(canvas, order, f"Page {number} of {len(pages)}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _pages(part: Part, order: Order, entries: Sequence[Entry]) -> list[Page]:
    plan = _plan(part, PAPERS[order.paper], order.grid, len(entries))
    each = plan.across * plan.down
    return [Page(part, plan, entries[at : at + each]) for at in range(0, len(entries), each)]


def _plan(part: Part, paper: tuple[float, float], grid: Grid, count: int) -> Plan:
    """The fewest pages that keep the squares large enough, and then the largest squares."""
    width, height = paper[0] - 2 * MARGIN, paper[1] - part.head - FOOT
    plans = []
    for across in range(1, int((width + part.gap) / (part.least_width + part.gap)) + 1):
        for down in range(1, int(height / (grid.height * part.least_square)) + 1):
            wide = (width + part.gap) / across - part.gap
            high = (height + part.gap) / down - part.gap - CAPTION
            square = min(wide / grid.width, high / grid.height, part.most_square)
            if square >= part.least_square:
                plans.append(Plan(across, down, square))

    def cost(plan: Plan) -> tuple[float, ...]:
        each = plan.across * plan.down
        return ceil(count / each), -plan.square, ceil(min(count, each) / plan.across), each

    return min(plans, key=cost)


def _draw_head(canvas: Canvas, order: Order, part: Part) -> None:
    width, height = PAPERS[order.paper]
    line = height - MARGIN - 6 * mm
    draw_token(canvas, order.kind, MARGIN + 4 * mm, line + 2.8 * mm, 11 * mm)
    canvas.setFont(BOLD, 22)
    canvas.drawString(MARGIN + 11 * mm, line, "Solutions" if part.solved else TITLES[order.kind])
    canvas.setFont(PLAIN, 11)
    terms = f"{order.difficulty.capitalize()}  ·  {_size(order.grid)}"
    canvas.drawRightString(width - MARGIN, line, terms)
    canvas.setLineWidth(1.2)
    canvas.line(MARGIN, line - 4 * mm, width - MARGIN, line - 4 * mm)
    if not part.solved:
        for index, rule in enumerate(RULES[order.kind]):
            canvas.drawString(MARGIN, line - (10.5 + 5.2 * index) * mm, rule)


def _draw_entries(
    canvas: Canvas, order: Order, part: Part, plan: Plan, entries: Sequence[Entry]
) -> None:
    width, height = PAPERS[order.paper]
    wide, high = order.grid.width * plan.square, order.grid.height * plan.square + CAPTION
    # Spare room widens the gaps, but only so far: the rest goes to the sides and the bottom.
    spare_width = width - 2 * MARGIN - plan.across * wide
    spare_height = height - part.head - FOOT - plan.down * high
    gap_across = min(spare_width / max(plan.across - 1, 1), 3 * part.gap)
    gap_down = min(spare_height / max(plan.down - 1, 1), 2 * part.gap)
    first = MARGIN + (spare_width - gap_across * (plan.across - 1)) / 2
    for index, entry in enumerate(entries):
        row, col = divmod(index, plan.across)
        left = first + col * (wide + gap_across)
        top = height - part.head - row * (high + gap_down) - CAPTION
        _draw_caption(canvas, order, part, entry, left, top + 2 * mm, wide)
        solution = entry.puzzle.solution if part.solved else frozenset()
        draw_puzzle(canvas, entry.puzzle.clues, solution, left, top, plan.square)


def _draw_caption(
    canvas: Canvas, order: Order, part: Part, entry: Entry, left: float, line: float, wide: float
) -> None:
    points = 9 if part.solved else 12
    canvas.setFont(BOLD, points)
    canvas.drawString(left, line, str(entry.number))
    if part.solved:
        return
    after = left + canvas.stringWidth(str(entry.number), BOLD, points) + 1.5 * mm
    canvas.setFont(PLAIN, 7.5 if wide < part.least_width else 9)
    canvas.drawString(after, line, f"{order.difficulty} {_size(order.grid)}")
    if (total := entry.puzzle.clues.total) is not None:
        canvas.setFont(BOLD, 8 if wide < part.least_width else 10)
        canvas.drawRightString(left + wide, line, f"{total} mine{'' if total == 1 else 's'}")


def _draw_foot(canvas: Canvas, order: Order, page: str) -> None:
    width = PAPERS[order.paper][0]
    words = f"Sapper  ·  seed {order.seed}"
    if not all(map(font_for, words)):
        words = "Sapper  ·  The seed is in this file’s properties, as its subject."
    runs = [(font or PLAIN, "".join(run)) for font, run in groupby(words, font_for)]
    room = width - 2 * MARGIN - 30 * mm
    points = min(8, room / sum(canvas.stringWidth(run, font, 1) for font, run in runs))
    line = canvas.beginText(MARGIN, 13 * mm)
    for font, run in runs:
        line.setFont(font, points)
        line.textOut(run)
    canvas.drawText(line)
    canvas.setFont(PLAIN, 8)
    canvas.drawRightString(width - MARGIN, 13 * mm, page)


def _size(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"
