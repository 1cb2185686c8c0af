"""RAWVF, the text that Minesweeper X exports and that converters write."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from sapper.core.grid import Square
from sapper.core.i18n import tr, trn
from sapper.core.text import decode
from sapper.minesweeper.formats import dates
from sapper.minesweeper.formats.rawvf_options import Options
from sapper.minesweeper.formats.recording import (
    CUT_OFF,
    MAX_ACTIONS,
    NAME_ENCODINGS,
    Action,
    GameSet,
    Recording,
    ReplayError,
    check_length,
    checked_layout,
    clean_name,
)

_ENCODINGS = (*NAME_ENCODINGS, "utf_16", "utf_16_le", "utf_16_be", "utf_32")
_SAMPLE_BYTES = 16
"""Enough to recognise UTF-16 with no byte order mark. The first line holds no player's name."""
_MAX_LINES = 2 * MAX_ACTIONS
_SIGNATURE = re.compile(rb"rawvf_version|(?:^|[\r\n])[ \t]{0,20}(?:width|board)[ \t]{0,20}:", re.I)
_KIND = r"(-?[0-9]{1,6}(?:[.,][0-9]{1,20})?)\s++(mv|[lrm][cr]|sc|mt)\b"
_START = re.compile(_KIND, re.IGNORECASE)
_EVENT = re.compile(_KIND + r"[^(]*+\(\s*+(-?[0-9]{1,6})\s++(-?[0-9]{1,6})\s*+\)", re.IGNORECASE)
_ROW = re.compile(r"[0*][0*\s]*+")
_OTHER_EVENT = re.compile(
    r"(?:[-0-9.,]++\s++)?(?:(board\s*+:|reset\b)|(defeat|nonstandard)\b|(number[0-8])\b"
    r"|flag\s++([0-9]{1,5})\s++([0-9]{1,5}))",
    re.IGNORECASE,
)
_SECTION = re.compile(
    r"^[ \t]*+(?:(description[ \t]*+:[ \t]*+$|rawvf_version[ \t]*+:)|(?:board|events)[ \t]*+:)",
    re.IGNORECASE | re.MULTILINE,
)

_Lines = Iterator[tuple[int, str]]


def matches(data: bytes) -> bool:
    return _SIGNATURE.search(data[:8192].replace(b"\0", b"")) is not None


def read(data: bytes) -> Recording | GameSet:
    text = decode(data, _ENCODINGS, _SAMPLE_BYTES).replace("\ufeff", "")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MAX_LINES:
        raise ReplayError(
            trn(
                "a replay can have at most {count:,} line",
                "a replay can have at most {count:,} lines",
                _MAX_LINES,
            )
        )
    games = _split(text)
    if len(games) == 1:
        return _game(text)
    return GameSet([game.encode() for game in games], lambda file: _game(decode(file, ["utf_8"])))


def _split(text: str) -> list[str]:
    """Another game begins where a description follows a board or events."""
    starts, described = [0], False
    for section in _SECTION.finditer(text):
        if section[1] and described:
            starts.append(section.start())
        described = not section[1]
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def _game(text: str) -> Recording:
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    options, lines = _description((number, line) for number, line in numbered if line)
    options.refuse_other_rules()
    width, height = options.number("Width"), options.number("Height")
    layout = checked_layout(width, height, _mines(lines, width, height))
    if (stated := options.number("Mines", len(layout.mines))) != len(layout.mines):
        raise ReplayError(
            trn(
                "the file states {count} mine, and its board has {held}",
                "the file states {count} mines, and its board has {held}",
                stated,
                held=len(layout.mines),
            )
        )
    square_px = options.number("SquareSize", 16)
    actions, stopped = _events(lines, square_px)
    return Recording(
        layout,
        actions,
        clean_name(f"{options.text('Program', 'RAWVF')} {options.text('Version')}"),
        clean_name(options.text("Player")),
        options.mode(),
        options.is_on("Marks") or options.is_on("QuestionMarks"),  # FreeSweeper's name for it.
        square_px,
        marks_end=stopped,
        played=dates.from_text(options.text("Timestamp")),
        left_chords=options.is_on("SuperClick"),
    )


def _description(lines: _Lines) -> tuple[Options, _Lines]:
    """The options, and the lines from the board's first row on. `Board:` may be left out."""
    options = Options()
    for number, line in lines:
        key, _, value = (part.strip() for part in line.partition(":"))
        if key.lower() == "board":
            return options, lines
        if options.text("Width") and _ROW.fullmatch(line):
            return options, chain([(number, line)], lines)
        options.add(key, value)
    raise ReplayError(tr("the file has no Board line, so it is cut off or is not RAWVF"))


def _mines(lines: _Lines, width: int, height: int) -> list[Square]:
    checked_layout(width, height, [])
    mines: list[Square] = []
    for row in range(height):
        number, line = next(lines, (0, ""))
        if not number:
            raise ReplayError(tr(CUT_OFF))
        marks = "".join(line.split())
        if len(marks) != width:
            raise ReplayError(
                trn(
                    "line {number} should be a row of {count} square",
                    "line {number} should be a row of {count} squares",
                    width,
                    number=number,
                )
            )
        if _START.match(line) or ":" in marks:
            raise ReplayError(
                tr("line {number} should be a row of the board, which ends too soon", number=number)
            )
        mines += [(row, col) for col, mark in enumerate(marks) if mark == "*"]
    return mines


def _events(lines: _Lines, square_px: int) -> tuple[list[Action], bool]:
    """The actions, and whether the file says that its game stopped with no win and no mine."""
    actions: list[Action] = []
    clicked = stopped = False
    for number, line in lines:
        if event := _EVENT.match(line):
            seconds, kind, x, y = event.groups()
            ms = round(float(seconds.replace(",", ".")) * 1000)
            actions.append((ms, kind.lower(), int(x), int(y)))
            clicked = clicked or kind.lower() != "mv"
        elif _START.match(line):
            raise ReplayError(
                tr("line {number} is cut off, or lacks the pointer's place as (x y)", number=number)
            )
        elif not actions and _ROW.fullmatch(line):
            raise ReplayError(
                tr("line {number} is one row more than the file's Height", number=number)
            )
        elif event := _OTHER_EVENT.match(line):
            change, stop, opened, col, row = event.groups()
            if change:
                raise ReplayError(
                    tr(
                        "line {number} moves the mines with “{event}”, which Sapper cannot replay",
                        number=number,
                        event=change,
                    )
                )
            if opened and not clicked:
                raise ReplayError(
                    tr(
                        "line {number} opens a square with “{event}” before any click, and Sapper "
                        "replays only games that begin covered",
                        number=number,
                        event=opened,
                    )
                )
            if col and not clicked:  # Later flags follow from the clicks.
                place = ((int(col) - 1) * square_px, (int(row) - 1) * square_px)
                actions.append((actions[-1][0] if actions else 0, "flag", *place))
            stopped = stopped or bool(stop)
        check_length(len(actions))
    return actions, stopped
