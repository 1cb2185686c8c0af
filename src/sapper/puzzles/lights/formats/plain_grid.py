"""A puzzle typed as rows of marks, perhaps under its size, as janko.at writes it."""

import re

from sapper.core.i18n import tr, trn
from sapper.puzzles.lights.board import NUMBERS, WALL
from sapper.puzzles.lights.formats.squares import check_sides, in_rows
from sapper.puzzles.puzzle import BLANK, Clues, PuzzleError

_WHITE, _WALLS = ".-_·□", "#xXB■█"
_MARKS = {
    **dict.fromkeys(_WHITE, BLANK),
    **dict.fromkeys(_WALLS, WALL),
    **{number: number for number in NUMBERS},
}
_SEPARATORS = re.compile(r"""[\s,;"'\[\]]""")
_FRAME = re.compile(r"\+-+\+|```\w*")
_SIZE = re.compile(r"(\d{1,9})(?:\s*[xX×]\s*|[\s,;]+)(\d{1,9})[\s,;]*")
_WORD = re.compile(r"[^\W\d_xXB]{3}")
_SECTION = re.compile(r"^\W*(?:problem|solution)\W*$", re.MULTILINE | re.IGNORECASE)


def read(text: str) -> Clues | None:
    """None if the text has no rows. Words above and below the rows are skipped."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    lines = [
        (number, line) for number, line in lines if _marks(line) and not _FRAME.fullmatch(line)
    ]
    while lines and _is_prose(lines[0][1]):
        del lines[0]
    # In janko's files, the solution follows the problem under a heading.
    lines = lines[: next((at for at, it in enumerate(lines) if _SECTION.match(it[1])), None)]
    while lines and _is_prose(lines[-1][1]):
        del lines[-1]
    if len(lines) < 2:
        return None
    if size := _SIZE.fullmatch(lines[0][1]):
        width, height = len(_marks(lines[1][1])), len(lines) - 1
        if sorted(map(int, size.groups())) == sorted((width, height)):
            del lines[0]
        elif len(_marks(size[0])) != width or set(_marks(size[0])) - set(_MARKS):
            raise PuzzleError(
                trn(
                    "Line {line} gives the size {first} by {second}, but {height} rows of "
                    "{count} square follow.",
                    "Line {line} gives the size {first} by {second}, but {height} rows of "
                    "{count} squares follow.",
                    width,
                    line=lines[0][0],
                    first=size[1],
                    second=size[2],
                    height=height,
                )
            )
    width = len(_marks(lines[0][1]))
    for number, line in lines:
        _check_row(number, _marks(line), width)
    check_sides(width, len(lines))
    marks = "".join(_marks(line) for _, line in lines)
    if "." in marks and "-" in marks:
        raise PuzzleError(
            tr("This grid has both . and -. Use one for white squares, and # for walls.")
        )
    return in_rows("".join(_MARKS[mark] for mark in marks), width)


def _marks(line: str) -> str:
    return _SEPARATORS.sub("", line.strip("|"))


def _is_prose(line: str) -> bool:
    marks = _marks(line)
    letters = sum(mark.isalpha() and mark not in _MARKS for mark in marks)
    return bool(_WORD.search(line)) and letters > sum(mark in _WHITE + _WALLS for mark in marks)


def _check_row(number: int, marks: str, width: int) -> None:
    if unknown := next((mark for mark in marks if mark not in _MARKS), None):
        raise PuzzleError(
            tr(
                "Line {number} has the mark {mark}. A Lights grid has . or - for a white "
                "square, # or x for a wall, and 0 to 4 for a number.",
                number=number,
                mark=repr(unknown),
            )
        )
    if len(marks) != width:
        raise PuzzleError(
            trn(
                "Line {number} has {count} square, but the first row has {width}.",
                "Line {number} has {count} squares, but the first row has {width}.",
                len(marks),
                number=number,
                width=width,
            )
        )
