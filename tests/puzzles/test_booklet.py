import itertools
import re

import pypdfium2
import pytest
from pypdfium2.raw import FPDF_PAGEOBJ_PATH, FPDFText_GetFontSize

from sapper.core.grid import Grid
from sapper.core.i18n import Language, use_language
from sapper.puzzles.booklet import booklet
from sapper.puzzles.pdf_text import wrap
from sapper.puzzles.puzzle import RULES, Clues, Puzzle, PuzzleError, parse_size
from sapper.puzzles.series import NumberedPuzzle, Series, SeriesOptions

MM = 72 / 25.4


def order_of(**changes):
    usual = {"kind": "mines", "size": "5x5", "difficulty": "easy", "count": "1", "seed": "7"}
    return SeriesOptions.parse(**{**usual, "paper": "a4", **changes}, most=100)


def print_copies(options, rows=None, solution=frozenset()):
    clues = Clues(
        options.kind, rows or options.grid.filled("."), 123 if options.kind == "mines" else None
    )
    puzzles = [
        NumberedPuzzle(n + 1, options.seed, Puzzle(clues, solution)) for n in range(options.count)
    ]
    return booklet(options, puzzles)


def text_of(page):
    return page.get_textpage().get_text_bounded()


def frames(page, grid):
    """Each board's (left, bottom, right, top): its frame and its lines, which lie just inside."""
    boxes = [path.get_bounds() for path in page.get_objects([FPDF_PAGEOBJ_PATH])]
    least = 3 * MM * min(grid.width, grid.height)
    return [box for box in boxes if min(box[2] - box[0], box[3] - box[1]) > least][1::2]


@pytest.mark.parametrize(("paper", "sides"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize(
    ("size", "each"), [("5x5", 12), ("10x10", 4), ("20x20", 1), ("5x20", 3), ("20x5", 4)]
)
def test_boards_fit_the_page_apart_and_large_enough_for_a_pencil(paper, sides, size, each):
    options = order_of(size=size, paper=paper, count="24")
    pages = list(pypdfium2.PdfDocument(print_copies(options)))
    front = [page for page in pages if RULES["mines"][0] in text_of(page)]
    assert len(front) == 24 // each
    assert pages[: len(front)] == front
    assert sum(len(frames(page, options.grid)) for page in pages) == 48
    for number, page in enumerate(pages, 1):
        assert tuple(map(round, page.get_size())) == sides
        assert f"Page {number} of {len(pages)}" in text_of(page)
        boards = frames(page, options.grid)
        for left, bottom, right, top in boards:
            assert min(left, bottom, sides[0] - right, sides[1] - top) > 15 * MM
            assert ((right - left) / options.grid.width > 7 * MM) == (page in front)
        for one, other in itertools.combinations(boards, 2):
            assert one[2] < other[0] or other[3] < one[1]


@pytest.mark.parametrize("kind", ["mines", "lights"])
def test_clues_stand_on_their_squares_and_the_solution_only_at_the_back(kind):
    options = order_of(kind=kind, size="6x5", seed="día 雪花")
    rows = (".1....", "......", "....3.", "......", "0.....")
    solution = frozenset({(0, 0), (1, 4), (4, 5)})
    data = print_copies(options, rows, solution)
    assert data == print_copies(options, rows, solution)
    front, _, back = pypdfium2.PdfDocument(data)
    for words in (*RULES[kind], "easy 6×5", "seed día 雪花"):
        assert words in text_of(front)
    assert ("123 mines" in text_of(front)) == (kind == "mines")
    for page, drawn in ((front, set()), (back, solution)):
        [(left, _, right, top)] = frames(page, options.grid)
        side, text = (right - left) / 6, page.get_textpage()
        picture = page.render(scale=2).to_numpy()
        for row, col in options.grid:
            x, y, reach = left + (col + 0.5) * side, top - (row + 0.5) * side, side / 4
            clue = text.get_text_bounded(x - reach, y - reach, x + reach, y + reach).strip()
            assert (clue or ".") == rows[row][col]
            down = page.get_height() - y
            middle = picture[
                int(2 * (down - reach)) : int(2 * (down + reach)),
                int(2 * (x - reach)) : int(2 * (x + reach)),
            ]
            assert (middle.min() < 128) == (bool(clue) or (row, col) in drawn)


@pytest.mark.parametrize(("count", "first_solution"), [("1", 2), ("2", 2), ("3", 4)])
def test_solutions_begin_on_a_sheet_of_their_own(count, first_solution):
    pages = pypdfium2.PdfDocument(print_copies(order_of(size="20x20", count=count)))
    assert ["Solutions" in text_of(page) for page in pages].index(True) == first_solution


@pytest.mark.parametrize("seed", ["Київ", "Łódź", "θάλασσα", "扫雷", "ゆき", "지뢰"])
def test_a_seed_is_printed_in_its_own_script(seed):
    page = pypdfium2.PdfDocument(print_copies(order_of(seed=seed)))[0]
    assert f"seed {seed}" in text_of(page)


@pytest.mark.parametrize("seed", ["שלום", "🙂"])
def test_a_seed_that_cannot_be_printed_is_left_to_the_properties(seed):
    document = pypdfium2.PdfDocument(print_copies(order_of(seed=seed)))
    assert "properties" in text_of(document[0])
    assert document.get_metadata_value("Subject") == f"Seed {seed}"


@pytest.mark.parametrize(
    ("tag", "rule", "mines"),
    [
        (
            "de",
            "Finde alle Minen, denn ein Feld mit einer Zahl enthält keine. ",
            "{count} große Minen",
        ),
        ("es", "¿Dónde están las minas? Un número cuenta las que hay alrededor. ", "{count} minas"),
        ("zh-Hans", "找出所有的雷。数字表示周围八格中的雷数、包括对角。", "共有 {count} 颗雷"),
    ],
    ids=["de", "es", "zh"],
)
def test_a_translated_booklet_wraps_its_rules_above_the_boards(tag, rule, mines):
    messages = {RULES["mines"][0]: (rule * 5,), "{count} mine": (mines, mines)}
    options = order_of(size="5x20", count="3")
    with use_language(Language(tag, messages)):
        data = print_copies(options)
    assert f"/Lang ({tag})".encode() in data
    page = pypdfium2.PdfDocument(data)[0]
    text, top = page.get_textpage(), max(box[3] for box in frames(page, options.grid))
    header = text.get_text_bounded(15 * MM, top + 6 * MM, 195 * MM, page.get_height())
    assert "".join((rule * 5 + RULES["mines"][1]).split()) in "".join(header.split())
    # A line that was too long would be shrunk to fit.
    assert FPDFText_GetFontSize(text, text.search(rule[:2]).get_next()[0]) == 11
    assert mines.format(count=123) in text_of(page)


def test_chinese_breaks_between_ideographs_but_keeps_its_punctuation():
    assert wrap("点亮“每格”。Light Up也是", 10, 1) == [
        "点",
        "亮",
        "“每",
        "格”。",
        "Light",
        "Up",
        "也",
        "是",
    ]


def test_a_series_skips_repeats_and_gives_up_when_nothing_new_comes():
    series = Series(order_of(count="3"))
    puzzles = [Puzzle(Clues("mines", (mark,), 1), frozenset()) for mark in "12"]
    supply = itertools.chain(puzzles[:1], itertools.cycle(puzzles))
    with pytest.raises(PuzzleError, match="Only 2 different"):
        [series.add(next(supply)) for _ in series.tasks()]
    assert [(numbered.number, numbered.seed) for numbered in series.puzzles] == [
        (1, "7"),
        (2, "7-3"),
    ]


def test_the_longest_seed_s_later_puzzles_can_be_ordered_alone():
    assert order_of(seed="s" * 40 + "-1000").seed.endswith("-1000")


@pytest.mark.parametrize("text", ["5x20", "5×20", " 5 X 20\n"])
def test_a_size_is_read_as_people_type_it(text):
    assert parse_size(text) == Grid(5, 20)


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("size", "4x5", "5 to 20"),
        ("size", "20x21", "5 to 20"),
        ("size", "9" * 5000 + "x5", "WIDTHxHEIGHT"),
        ("count", "0", "1 to 100"),
        ("count", "101", "1 to 100"),
        ("count", "9" * 5000, "1 to 100"),
        ("kind", "sudoku", "mines or lights"),
        ("difficulty", "evil", "easy, medium or hard"),
        ("paper", "a3", "a4 or letter"),
        ("seed", "s" * 41, "at most 40"),
        ("seed", "a\nb", "printable"),
    ],
    ids=lambda value: value[:8],
)
def test_a_bad_order_is_refused_with_its_cause(field, text, cause):
    with pytest.raises(PuzzleError, match=re.escape(cause)):
        order_of(**{field: text})
