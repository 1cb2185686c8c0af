"""The game IDs of Simon Tatham's Light Up: `WxH:` and then the squares in reading order."""

import re
import unicodedata
from string import ascii_lowercase
from urllib.parse import unquote

from sapper.puzzles.lights.board import NUMBERS, WALL
from sapper.puzzles.puzzle import BLANK, MAX_SIDE, Clues, PuzzleError

SMALLEST_SIDE = 2
LONGEST_TEXT = 4000

_WRAPPING = "\"'`<>()\N{LEFT SINGLE QUOTATION MARK}’“”„«».,;"
_ID = re.compile(
    r"(?:gameid:|[^#]*(?:/|\.html)[^#]*#|#)?"  # A label, or the address of the web version.
    r"(?P<width>\d+)(?:[x×](?P<height>\d+))?(?:[bsd]\d+|r)*(?P<sign>[:#])(?P<squares>.*)",
    re.ASCII | re.IGNORECASE,
)


def to_game_id(clues: Clues) -> str:
    marks = "".join(clues.rows).replace(WALL, "B")
    squares = re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], marks)
    return f"{len(clues.rows[0])}x{len(clues.rows)}:{squares}"


def from_game_id(text: str) -> Clues:
    """Reads an ID as it was pasted. Whether it has a solution is for `solve` to say."""
    if len(text) > LONGEST_TEXT:
        raise PuzzleError(f"A game ID has at most {LONGEST_TEXT} characters.")
    found = _ID.fullmatch(_tidy(text))
    if not found:
        raise PuzzleError("That is not a Light Up game ID, which looks like 6x6:h4g2b0g1h.")
    if found["sign"] == "#":
        raise PuzzleError(
            "That is a random seed, which only Light Up itself can read: "
            "copy its game ID instead (Game, then Specific), which has a colon after the size."
        )
    width, height = int(found["width"]), int(found["height"] or found["width"])
    if not (SMALLEST_SIDE <= width <= MAX_SIDE and SMALLEST_SIDE <= height <= MAX_SIDE):
        raise PuzzleError(
            f"A loaded puzzle's sides run from {SMALLEST_SIDE} to {MAX_SIDE} squares."
        )
    marks = "".join(map(_expand, found["squares"]))
    if len(marks) != width * height:
        raise PuzzleError(
            f"A {width}×{height} puzzle has {width * height} squares, "
            f"but this game ID describes {len(marks)}."
        )
    return Clues("lights", tuple(marks[at : at + width] for at in range(0, len(marks), width)))


def _tidy(text: str) -> str:
    """Drops spaces, invisible characters such as a BOM, and the punctuation around an ID."""
    plain = "".join(unicodedata.normalize("NFKC", unquote(text)).split())
    return "".join(char for char in plain if unicodedata.category(char) != "Cf").strip(_WRAPPING)


def _expand(char: str) -> str:
    if char in ascii_lowercase:
        return BLANK * (ascii_lowercase.index(char) + 1)
    if char == "B":
        return WALL
    if char in NUMBERS:
        return char
    raise PuzzleError(f"A game ID spells its squares with a to z, B and 0 to 4, not with {char!r}.")
