"""Tells a title or a note from a line that could be a row, even a row with mistakes."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from string import ascii_lowercase

from sapper.minesweeper.formats.positions.alphabets import KNOWN, PLAIN
from sapper.minesweeper.formats.positions.text import Line

_RULE_OR_DATE = re.compile(
    r"([-=_~*+])\1{2,}|(19|20)\d\d([-/.]\d\d){2}|(\d\d?[-/.]){2}(19|20)\d\d|\d\d?(:\d\d)+"
)
_FIGURE = re.compile(r"v?\d{1,3}(\.\d{0,3}|/\d{1,3})|[1-8](-[1-8]){1,3}|\d{1,3}(x\d{1,3}){1,2}")
"""Such as v1.0, 50/50, 1-2-1 or 30x16."""


def usual_width(lines: Sequence[Line]) -> int:
    """The commonest length among the lines that look most like rows, and the longest in a tie."""
    plain = [line for line in lines if not _RULE_OR_DATE.fullmatch(line.marks)]
    unworded = [line for line in plain if not any(map(_is_word, line.tokens))]
    widths = Counter(len(line.marks) for line in unworded or lines)
    known = Counter(len(line.marks) for line in unworded if set(line.marks) <= KNOWN)
    return max(widths, key=lambda width: (known[width], widths[width], width), default=0)


def without_prose(lines: Sequence[Line], width: int) -> list[Line]:
    """From the first line that could be a row to the last."""
    used = {
        mark
        for line in lines
        if len(line.marks) == width and set(line.marks) <= KNOWN
        for mark in line.marks
    }
    rows = [index for index, line in enumerate(lines) if _could_be_row(line, width, used)]
    return list(lines[rows[0] : rows[-1] + 1]) if rows else []


def _could_be_row(line: Line, width: int, used: set[str]) -> bool:
    marks, tokens = line.marks, line.tokens
    if len(marks) != width and _RULE_OR_DATE.fullmatch(line.text):
        return any(mark in used for mark in marks if not mark.isdigit())
    if len(marks) != width and _is_remark(line.text, used):
        return False
    unknown = sum(mark not in KNOWN for mark in marks)
    if not unknown or _holds_row(tokens, width, used):
        return True
    nearly_row = unknown == 1 and len(marks) == width - 1
    if len(tokens) == len(marks) > (1 if nearly_row else 2):
        return not ascii_lowercase.startswith(marks.lower())  # Letters that label the columns.
    if sum(mark in "HhFf?#" for mark in marks) > sum(mark not in PLAIN for mark in marks):
        return True
    if any(map(_is_word, tokens)):
        return False
    if len(marks) == width:
        return True
    repeats = len(set(marks)) * 2 < len(marks) and marks[0] != "#"
    return abs(len(marks) - width) <= 2 and (len(marks) > 3 * unknown or repeats)


def _is_remark(text: str, used: set[str]) -> bool:
    """A figure, or a short word such as Hmm or !!!, in marks that a plain board does not use."""
    if not used <= set(PLAIN):
        return False
    short = len(text) <= 3 and not any(map(str.isdigit, text))
    foreign = sum(mark not in PLAIN for mark in text) * 2 >= len(text)
    covered = not used.isdisjoint("Hh?#")  # Otherwise xx could be the only covered squares.
    return (short and foreign and covered) or _FIGURE.fullmatch(text.rstrip("?")) is not None


def _is_word(token: str) -> bool:
    """It starts with varied letters, enough of which are no marks."""
    if re.fullmatch(r"([^\W\d]\.){2,}", token):  # An abbreviation, such as p.s.
        token = token.replace(".", "")
    start = re.match(r"\W*(?:3(?=BV))?([^\W\d]{2,})", token)
    if not start or set(start[1]) <= KNOWN:
        return False
    letters = start[1]
    foreign = [letter for letter in letters if letter not in PLAIN]
    varied = len(set(letters)) * 2 > min(len(letters), 8)
    return varied and len(set(foreign) - set("xX")) > 1 and len(foreign) * 2 >= len(letters)


def _holds_row(tokens: Sequence[str], width: int, used: set[str]) -> bool:
    """Whether a whole row stands beside a label or a remark."""
    if width < 3:
        return False
    for index, token in enumerate(tokens):
        figure = (index and token.isdigit()) or _is_remark(token, used)
        if len(token) == width and set(token) <= KNOWN and not figure:
            return True
    runs = groupby(tokens, KNOWN.__contains__)
    return any(known and len(list(run)) >= width for known, run in runs)
