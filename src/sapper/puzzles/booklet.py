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
from sapper.puzzles.pdf_drawing import BOLD, PLAIN, draw_piece, draw_puzzle
from sapper.puzzles.puzzle import RULES, TITLES
from sapper.puzzles.series import NumberedPuzzle, SeriesOptions

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 16 * mm
FOOTER = 22 * mm
CAPTION = 6 * mm


@dataclass(frozen=True, slots=True)
class Section:
    """The dimensions of the pages of puzzles, or of the pages of solutions."""

    solved: bool
    header: float
    min_square: float
    max_square: float
    min_width: float
    """What a caption needs."""
    gap: float


PUZZLES = Section(False, 45 * mm, 7 * mm, 14 * mm, min_width=50 * mm, gap=9 * mm)
SOLUTIONS = Section(True, 32 * mm, 3.5 * mm, 5.5 * mm, min_width=15 * mm, gap=6 * mm)


@dataclass(frozen=True, slots=True)
class PageLayout:
    across: int
    down: int
    square: float


class Page(NamedTuple):
    section: Section
    layout: PageLayout
    puzzles: Sequence[NumberedPuzzle]


def booklet(options: SeriesOptions, puzzles: Sequence[NumberedPuzzle]) -> bytes:
    """The same puzzles give the same bytes."""
    file = BytesIO()
    paper = PAPERS[options.paper]
    canvas = Canvas(file, paper, invariant=True, pageCompression=1, lang="en")
    canvas.setTitle(f"{TITLES[options.kind]}: {options.difficulty}, {_size(options.grid)}")
    canvas.setAuthor("Sapper")
    canvas.setCreator("Sapper")
    canvas.setSubject(f"Seed {options.seed}")
    front, back = (_pages(section, options, puzzles) for section in (PUZZLES, SOLUTIONS))
    # A blank page keeps the solutions off the back of a puzzle in a two-sided print.
    pages = [*front, *[None] * (len(front) % 2), *back]
    for number, page in enumerate(pages, 1):
        if page:
            _draw_header(canvas, options, page.section)
            _draw_puzzles(canvas, options, *page)
        _draw_footer(canvas, options, f"Page {number} of {len(pages)}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _pages(
    section: Section, options: SeriesOptions, puzzles: Sequence[NumberedPuzzle]
) -> list[Page]:
    layout = _best_layout(section, PAPERS[options.paper], options.grid, len(puzzles))
    each = layout.across * layout.down
    return [Page(section, layout, puzzles[at : at + each]) for at in range(0, len(puzzles), each)]


def _best_layout(
    section: Section, paper: tuple[float, float], grid: Grid, count: int
) -> PageLayout:
    """The fewest pages that keep the squares large enough, and then the largest squares."""
    width, height = paper[0] - 2 * MARGIN, paper[1] - section.header - FOOTER
    layouts = []
    for across in range(1, int((width + section.gap) / (section.min_width + section.gap)) + 1):
        for down in range(1, int(height / (grid.height * section.min_square)) + 1):
            wide = (width + section.gap) / across - section.gap
            high = (height + section.gap) / down - section.gap - CAPTION
            square = min(wide / grid.width, high / grid.height, section.max_square)
            if square >= section.min_square:
                layouts.append(PageLayout(across, down, square))

    def cost(layout: PageLayout) -> tuple[float, ...]:
        each = layout.across * layout.down
        return ceil(count / each), -layout.square, ceil(min(count, each) / layout.across), each

    return min(layouts, key=cost)


def _draw_header(canvas: Canvas, options: SeriesOptions, section: Section) -> None:
    width, height = PAPERS[options.paper]
    baseline = height - MARGIN - 6 * mm
    draw_piece(canvas, options.kind, MARGIN + 4 * mm, baseline + 2.8 * mm, 11 * mm)
    canvas.setFont(BOLD, 22)
    canvas.drawString(
        MARGIN + 11 * mm, baseline, "Solutions" if section.solved else TITLES[options.kind]
    )
    canvas.setFont(PLAIN, 11)
    subtitle = f"{options.difficulty.capitalize()}  ·  {_size(options.grid)}"
    canvas.drawRightString(width - MARGIN, baseline, subtitle)
    canvas.setLineWidth(1.2)
    canvas.line(MARGIN, baseline - 4 * mm, width - MARGIN, baseline - 4 * mm)
    if not section.solved:
        for index, rule in enumerate(RULES[options.kind]):
            canvas.drawString(MARGIN, baseline - (10.5 + 5.2 * index) * mm, rule)


def _draw_puzzles(
    canvas: Canvas,
    options: SeriesOptions,
    section: Section,
    layout: PageLayout,
    puzzles: Sequence[NumberedPuzzle],
) -> None:
    width, height = PAPERS[options.paper]
    wide, high = options.grid.width * layout.square, options.grid.height * layout.square + CAPTION
    # Spare room widens the gaps, but only so far: the rest goes to the sides and the bottom.
    spare_width = width - 2 * MARGIN - layout.across * wide
    spare_height = height - section.header - FOOTER - layout.down * high
    gap_across = min(spare_width / max(layout.across - 1, 1), 3 * section.gap)
    gap_down = min(spare_height / max(layout.down - 1, 1), 2 * section.gap)
    first = MARGIN + (spare_width - gap_across * (layout.across - 1)) / 2
    for index, numbered in enumerate(puzzles):
        row, col = divmod(index, layout.across)
        left = first + col * (wide + gap_across)
        top = height - section.header - row * (high + gap_down) - CAPTION
        _draw_caption(canvas, options, section, numbered, left, top + 2 * mm, wide)
        solution = numbered.puzzle.solution if section.solved else frozenset()
        draw_puzzle(canvas, numbered.puzzle.clues, solution, left, top, layout.square)


def _draw_caption(
    canvas: Canvas,
    options: SeriesOptions,
    section: Section,
    numbered: NumberedPuzzle,
    left: float,
    baseline: float,
    wide: float,
) -> None:
    points = 9 if section.solved else 12
    canvas.setFont(BOLD, points)
    canvas.drawString(left, baseline, str(numbered.number))
    if section.solved:
        return
    after = left + canvas.stringWidth(str(numbered.number), BOLD, points) + 1.5 * mm
    canvas.setFont(PLAIN, 7.5 if wide < section.min_width else 9)
    canvas.drawString(after, baseline, f"{options.difficulty} {_size(options.grid)}")
    if (total := numbered.puzzle.clues.total) is not None:
        canvas.setFont(BOLD, 8 if wide < section.min_width else 10)
        canvas.drawRightString(left + wide, baseline, f"{total} mine{'' if total == 1 else 's'}")


def _draw_footer(canvas: Canvas, options: SeriesOptions, page: str) -> None:
    width = PAPERS[options.paper][0]
    words = f"Sapper  ·  seed {options.seed}"
    if not all(map(font_for, words)):
        words = "Sapper  ·  The seed is in this file’s properties, as its subject."
    runs = [(font or PLAIN, "".join(run)) for font, run in groupby(words, font_for)]
    room = width - 2 * MARGIN - 30 * mm
    points = min(8, room / sum(canvas.stringWidth(run, font, 1) for font, run in runs))
    text = canvas.beginText(MARGIN, 13 * mm)
    for font, run in runs:
        text.setFont(font, points)
        text.textOut(run)
    canvas.drawText(text)
    canvas.setFont(PLAIN, 8)
    canvas.drawRightString(width - MARGIN, 13 * mm, page)


def _size(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"
