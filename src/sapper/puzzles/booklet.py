"""Lays out a PDF of puzzles, with their solutions at the back. Importing this loads ReportLab."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from math import ceil
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sapper.core.grid import Grid
from sapper.core.i18n import LANGUAGE, tr, trn, trp
from sapper.puzzles.fonts import font_for
from sapper.puzzles.pdf_drawing import draw_piece, draw_puzzle
from sapper.puzzles.pdf_text import draw_text, wrap
from sapper.puzzles.puzzle import RULES, TITLES, difficulty_label
from sapper.puzzles.series import NumberedPuzzle, SeriesOptions

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 16 * mm
FOOTER = 22 * mm
CAPTION = 6 * mm
RULE_POINTS, RULE_LEADING = 11, 5.2 * mm


@dataclass(frozen=True, slots=True)
class Section:
    """The dimensions of the pages of puzzles, or of the pages of solutions."""

    solved: bool
    header: float
    """Its height, without the lines of the rules."""
    min_square: float
    max_square: float
    min_width: float
    """What a caption needs."""
    gap: float


PUZZLES = Section(False, 34.6 * mm, 7 * mm, 14 * mm, min_width=50 * mm, gap=9 * mm)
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
    canvas = Canvas(file, paper, invariant=True, pageCompression=1, lang=LANGUAGE.get().tag)
    title, difficulty = tr(TITLES[options.kind]), difficulty_label(options.difficulty)
    canvas.setTitle(f"{title}: {difficulty}, {_size(options.grid)}")
    canvas.setAuthor("Sapper")
    canvas.setCreator("Sapper")
    canvas.setSubject(trp("of random numbers", "Seed {seed}", seed=options.seed))
    with_rules = replace(PUZZLES, header=PUZZLES.header + len(_rule_lines(options)) * RULE_LEADING)
    front, back = (_pages(section, options, puzzles) for section in (with_rules, SOLUTIONS))
    # A blank page keeps the solutions off the back of a puzzle in a two-sided print.
    pages = [*front, *[None] * (len(front) % 2), *back]
    for number, page in enumerate(pages, 1):
        if page:
            _draw_header(canvas, options, page.section)
            _draw_puzzles(canvas, options, *page)
        _draw_footer(
            canvas, options, tr("Page {number} of {total}", number=number, total=len(pages))
        )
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


def _rule_lines(options: SeriesOptions) -> list[str]:
    room = PAPERS[options.paper][0] - 2 * MARGIN
    return [line for rule in RULES[options.kind] for line in wrap(tr(rule), RULE_POINTS, room)]


def _draw_header(canvas: Canvas, options: SeriesOptions, section: Section) -> None:
    width, height = PAPERS[options.paper]
    baseline = height - MARGIN - 6 * mm
    draw_piece(canvas, options.kind, MARGIN + 4 * mm, baseline + 2.8 * mm, 11 * mm)
    room = width - 2 * MARGIN
    title = trp("of puzzles", "Solutions") if section.solved else tr(TITLES[options.kind])
    draw_text(canvas, title, MARGIN + 11 * mm, baseline, 22, room / 2, bold=True)
    subtitle = f"{difficulty_label(options.difficulty).capitalize()}  ·  {_size(options.grid)}"
    draw_text(canvas, subtitle, width - MARGIN, baseline, 11, room / 3, right=True)
    canvas.setLineWidth(1.2)
    canvas.line(MARGIN, baseline - 4 * mm, width - MARGIN, baseline - 4 * mm)
    if not section.solved:
        for index, line in enumerate(_rule_lines(options)):
            y = baseline - 10.5 * mm - index * RULE_LEADING
            draw_text(canvas, line, MARGIN, y, RULE_POINTS, room)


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
    used = draw_text(canvas, str(numbered.number), left, baseline, points, wide, bold=True)
    if section.solved:
        return
    narrow, space = wide < section.min_width, 1.5 * mm
    room = wide - used - space
    if (total := numbered.puzzle.clues.total) is not None:
        mines, points = trn("{count} mine", "{count} mines", total), 8 if narrow else 10
        room -= space + draw_text(
            canvas, mines, left + wide, baseline, points, wide / 2, bold=True, right=True
        )
    label = f"{difficulty_label(options.difficulty)} {_size(options.grid)}"
    draw_text(canvas, label, left + used + space, baseline, 7.5 if narrow else 9, room)


def _draw_footer(canvas: Canvas, options: SeriesOptions, page: str) -> None:
    width, page_room = PAPERS[options.paper][0], 30 * mm
    if all(map(font_for, options.seed)):
        seed = trp("of random numbers", "seed {seed}", seed=options.seed)
    else:
        seed = tr("The seed is in this file’s properties, as its subject.")
    draw_text(canvas, f"Sapper  ·  {seed}", MARGIN, 13 * mm, 8, width - 2 * MARGIN - page_room)
    draw_text(canvas, page, width - MARGIN, 13 * mm, 8, page_room, right=True)


def _size(grid: Grid) -> str:
    return f"{grid.width}×{grid.height}"
