"""A complete `.mine` file: a size line, and exactly that board in 0 to 8, H and F.

The size proves that no row is missing, so a title or a note may hold almost anything here.
"""

from collections.abc import Sequence

from sapper.minesweeper.formats.positions import text
from sapper.minesweeper.formats.positions.alphabets import PLAIN
from sapper.minesweeper.formats.positions.text import SIZE_LINE, Line, Position


def find(lines: Sequence[Line]) -> Position | None:
    sizes = [
        (at, size) for at, line in enumerate(lines) if (size := SIZE_LINE.fullmatch(line.text))
    ]
    if not sizes or (len(sizes) > 1 and sizes[0][1][3]):
        return None
    at, size = sizes[-1]
    width, height, size_line = int(size[1]), int(size[2]), lines[at].number
    found = [index for index in range(at + 1, len(lines)) if _is_row(lines[index], width)]
    board = lines[found[0] : found[-1] + 1] if found else []
    if not board or len(board) != height:
        return None
    if any(len(line.marks) != width or set(line.marks) - set(PLAIN) for line in board):
        return None
    text.check_sides(width, height, size_line)
    for line in board:
        text.check_no_blank(line)
    rows = tuple("".join(PLAIN[mark] for mark in line.marks) for line in board)
    mines, mines_line = (int(size[3]), size_line) if size[3] else (None, None)
    return Position(rows, mines, (), tuple(line.number for line in board), mines_line)


def _is_row(line: Line, width: int) -> bool:
    """A row with a typo counts too."""
    foreign = [mark for mark in line.marks if mark not in PLAIN]
    if not foreign or sum(mark in PLAIN and not mark.isdigit() for mark in line.marks) > len(
        foreign
    ):
        return True
    worded = len(set(filter(str.isalpha, foreign))) > 1 and len(foreign) * 2 >= width
    return len(line.marks) == width and not worded
