"""RAWVF, the text that Minesweeper X exports and that converters write."""

import re
from collections.abc import Iterator

from sapper.core.grid import Square
from sapper.core.text import decode
from sapper.minesweeper.formats import dates
from sapper.minesweeper.formats.recording import (
    CUT_OFF,
    MAX_ACTIONS,
    NAME_ENCODINGS,
    Action,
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
_MODES = {"classic": "classic", "normal": "classic", "upk": "known layout"}
_MODES |= {"cheat": "cheat", "density": "density"}

_Lines = Iterator[tuple[int, str]]


def matches(data: bytes) -> bool:
    return _SIGNATURE.search(data[:8192].replace(b"\0", b"")) is not None


def read(data: bytes) -> Recording:
    text = decode(data, _ENCODINGS, _SAMPLE_BYTES)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MAX_LINES:
        raise ReplayError(f"a replay can have at most {_MAX_LINES:,} lines")
    numbered = enumerate(map(str.strip, text.replace("\ufeff", "").split("\n")), 1)
    lines = ((number, line) for number, line in numbered if line)
    header = _header(lines)
    width, height = _number(header, "Width"), _number(header, "Height")
    layout = checked_layout(width, height, _mines(lines, width, height))
    if (stated := _number(header, "Mines", len(layout.mines))) != len(layout.mines):
        raise ReplayError(f"the file states {stated} mines, and its board has {len(layout.mines)}")
    return Recording(
        layout,
        _actions(lines),
        clean_name(f"{header.get('program', 'RAWVF')} {header.get('version', '')}"),
        clean_name(header.get("player", "")),
        _MODES.get(header.get("mode", "classic").lower(), "special rules"),
        header.get("marks", "").lower() in ("on", "1", "true", "yes"),
        _number(header, "SquareSize", 16),
        marks_end=False,
        played=dates.from_text(header.get("timestamp", "")),
    )


def _header(lines: _Lines) -> dict[str, str]:
    header: dict[str, str] = {}
    for _, line in lines:
        key, _, value = (part.strip() for part in line.partition(":"))
        if key.lower() == "board":
            return header
        if value:
            header[key.lower()] = value
    raise ReplayError("the file has no Board line, so it is cut off or is not RAWVF")


def _number(header: dict[str, str], key: str, default: int | None = None) -> int:
    value = header.get(key.lower(), str(default))
    if not re.fullmatch("[0-9]{1,5}", value):
        raise ReplayError(f"the file needs a {key} line with a whole number")
    return int(value)


def _mines(lines: _Lines, width: int, height: int) -> list[Square]:
    checked_layout(width, height, [])
    mines: list[Square] = []
    for row in range(height):
        number, line = next(lines, (0, ""))
        if not number:
            raise ReplayError(CUT_OFF)
        marks = "".join(line.split())
        if len(marks) != width:
            raise ReplayError(f"line {number} should be a row of {width} squares")
        mines += [(row, col) for col, mark in enumerate(marks) if mark == "*"]
    return mines


def _actions(lines: _Lines) -> list[Action]:
    actions: list[Action] = []
    for number, line in lines:
        if event := _EVENT.match(line):
            seconds, kind, x, y = event.groups()
            ms = round(float(seconds.replace(",", ".")) * 1000)
            actions.append((ms, kind.lower(), int(x), int(y)))
            check_length(len(actions))
        elif _START.match(line):
            raise ReplayError(f"line {number} is cut off, or lacks the pointer's place as (x y)")
    return actions
