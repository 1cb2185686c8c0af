"""Addresses of puzz.link, pzv.jp and their mirrors, which end in `?akari/W/H/body`."""

import re

from sapper.core.i18n import tr, trn
from sapper.puzzles.lights.board import WALL
from sapper.puzzles.lights.formats.squares import check_sides, in_rows
from sapper.puzzles.puzzle import BLANK, Clues, PuzzleError

ADDRESS = re.compile(
    r"(?:^|[?=])(?:akari|lightup|bijutsukan)(?:_edit|_play)?/(?:[a-z:]+/)*"
    r"(?P<width>\d{1,9})/(?P<height>\d{1,9})/(?P<body>[^/&#]*)",
    re.ASCII | re.IGNORECASE,
)
_OTHER_GENRE = re.compile(r"/p(?:\.html)?\?(\w{1,30})/")


def read(address: str) -> Clues | None:
    """The address has no spaces. None if it is not one of these."""
    if not (found := ADDRESS.search(address)):
        if other := _OTHER_GENRE.search(address):
            raise PuzzleError(
                tr(
                    "That address holds no whole Akari puzzle: its genre is {genre}.",
                    genre=other[1],
                )
            )
        return None
    width, height = int(found["width"]), int(found["height"])
    check_sides(width, height)
    area, marks = width * height, ""
    for char in found["body"]:
        if len(marks) >= area and not char.isalnum():
            break  # Punctuation after the address.
        squares = _expand(char)
        # The white squares that follow the last clue may lie beyond the board.
        marks += squares[: max(1, area - len(marks))] if squares[0].isdigit() else squares
    if len(marks) != area:
        raise PuzzleError(
            trn(
                "A {width}×{height} puzzle has {count} square, "
                "but this address describes {length}.",
                "A {width}×{height} puzzle has {count} squares, "
                "but this address describes {length}.",
                area,
                width=width,
                height=height,
                length=len(marks),
            )
        )
    return in_rows(marks, width)


def _expand(char: str) -> str:
    if char == ".":
        return WALL
    if char in "0123456789abcde":
        whites, clue = divmod(int(char, 16), 5)
        return str(clue) + BLANK * whites
    if "g" <= char <= "z":
        return BLANK * (ord(char) - ord("f"))
    raise PuzzleError(tr("An Akari address cannot spell a square with {mark}.", mark=repr(char)))
