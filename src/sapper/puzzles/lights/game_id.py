"""The game IDs of Simon Tatham's Light Up: `WxH:` and then the squares in reading order.

Whatever takes an ID also takes the forms in `formats/`.
"""

import re
import unicodedata
from string import ascii_lowercase
from urllib.parse import unquote

from sapper.core.i18n import tr, trn
from sapper.core.text import decode
from sapper.puzzles.lights.board import NUMBERS, WALL
from sapper.puzzles.lights.formats import plain_grid, puzz_link, save_file
from sapper.puzzles.lights.formats.squares import check_sides, in_rows
from sapper.puzzles.puzzle import BLANK, Clues, PuzzleError

LONGEST_ID = 4000
LONGEST_TEXT = 200_000
"""A save file also holds every move."""
MAX_BYTES = 2 * LONGEST_TEXT

_WRAPPING = "\"'`<>()\N{LEFT SINGLE QUOTATION MARK}’“”„«».,;"
_ID = re.compile(
    r"(?:gameid:|[^#]*(?:/|\.html)[^#]*#|#)?"  # A label, or the address of the web version.
    r"(?P<width>\d+)(?:[x×](?P<height>\d+))?(?:[bsd]\d+|r)*(?P<sign>[:#])(?P<squares>.*)",
    re.ASCII | re.IGNORECASE,
)
_BARE_ID = re.compile(r"\d+x\d+(?:[bsd]\d+|r)*:[a-zB0-4]+")


def to_game_id(clues: Clues) -> str:
    marks = "".join(clues.rows).replace(WALL, "B")
    squares = re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], marks)
    return f"{len(clues.rows[0])}x{len(clues.rows)}:{squares}"


def from_game_id(text: str) -> Clues:
    """Reads an ID as it was pasted. Whether it has a solution is for `solve` to say."""
    if len(text) > LONGEST_TEXT:
        raise PuzzleError(
            trn(
                "A puzzle's text has at most {count} character.",
                "A puzzle's text has at most {count} characters.",
                LONGEST_TEXT,
            )
        )
    if save_file.SIGNATURE.search(text):
        text = save_file.game_id_in(text)
    line = _one_line(text)
    if clues := puzz_link.read(line):
        return clues
    found = _ID.fullmatch(line[:LONGEST_ID].strip(_WRAPPING))
    # A grid that starts with a number and a wall looks like a random seed.
    if (not found or found["sign"] == "#") and (clues := plain_grid.read(_visible(text))):
        return clues
    if len(line) > LONGEST_ID:
        raise PuzzleError(
            trn(
                "A game ID has at most {count} character.",
                "A game ID has at most {count} characters.",
                LONGEST_ID,
            )
        )
    if not found:
        raise PuzzleError(tr("That is not a Light Up game ID, which looks like 6x6:h4g2b0g1h."))
    return _read_id(found)


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise PuzzleError(
            trn(
                "A puzzle's file has at most {count} byte.",
                "A puzzle's file has at most {count} bytes.",
                MAX_BYTES,
            )
        )
    return decode(data, ("utf_8", "utf_16", "cp1252"))


def names_its_format(text: str) -> bool:
    """Whether the text is plainly meant as a Lights puzzle, even if it is damaged."""
    line = _one_line(text)
    return bool(
        save_file.SIGNATURE.search(text)
        or puzz_link.ADDRESS.search(line)
        or _BARE_ID.fullmatch(line.strip(_WRAPPING))
        or "lightup.html#" in line
    )


def _read_id(found: re.Match[str]) -> Clues:
    if found["sign"] == "#":
        raise PuzzleError(
            tr(
                "That is a random seed, which only Light Up itself can read: copy its game "
                "ID instead (Game, then Specific), which has a colon after the size."
            )
        )
    width, height = int(found["width"]), int(found["height"] or found["width"])
    check_sides(width, height)
    marks = "".join(map(_expand, found["squares"]))
    if len(marks) != width * height:
        raise PuzzleError(
            trn(
                "A {width}×{height} puzzle has {count} square, "
                "but this game ID describes {length}.",
                "A {width}×{height} puzzle has {count} squares, "
                "but this game ID describes {length}.",
                width * height,
                width=width,
                height=height,
                length=len(marks),
            )
        )
    return in_rows(marks, width)


def _one_line(text: str) -> str:
    return "".join(_visible(unquote(text)).split())


def _visible(text: str) -> str:
    """Drops invisible characters, such as a BOM."""
    plain = unicodedata.normalize("NFKC", text)
    return "".join(char for char in plain if unicodedata.category(char) != "Cf")


def _expand(char: str) -> str:
    if char in ascii_lowercase:
        return BLANK * (ascii_lowercase.index(char) + 1)
    if char == "B":
        return WALL
    if char in NUMBERS:
        return char
    raise PuzzleError(
        tr(
            "A game ID spells its squares with a to z, B and 0 to 4, not with {mark}.",
            mark=repr(char),
        )
    )
