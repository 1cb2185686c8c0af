"""RAWVF, the text that Minesweeper X exports and that converters write."""

import codecs
import re
from collections.abc import Iterator

from sapper.core.grid import Square
from sapper.minesweeper.formats.recording import (
    CUT_OFF,
    MAX_ACTIONS,
    Action,
    Recording,
    ReplayError,
    check_length,
    guess_text,
    label,
    lay,
)

_MAX_LINES = 2 * MAX_ACTIONS
_SIGN = re.compile(rb"rawvf_version|(?:^|[\r\n])[ \t]{0,20}(?:width|board)[ \t]{0,20}:", re.I)
_KIND = r"(-?[0-9]{1,6}(?:[.,][0-9]{1,20})?)\s++(mv|[lrm][cr]|sc|mt)\b"
_START = re.compile(_KIND, re.IGNORECASE)
_EVENT = re.compile(_KIND + r"[^(]*+\(\s*+(-?[0-9]{1,6})\s++(-?[0-9]{1,6})\s*+\)", re.IGNORECASE)
_MODES = {"classic": "classic", "normal": "classic", "upk": "known layout"}
_MODES |= {"cheat": "cheat", "density": "density"}

_Lines = Iterator[tuple[int, str]]


def matches(data: bytes) -> bool:
    return _SIGN.search(data[:8192].replace(b"\0", b"")) is not None


def read(data: bytes) -> Recording:
    text = _decode(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MAX_LINES:
        raise ReplayError(f"a replay can have at most {_MAX_LINES:,} lines")
    numbered = enumerate(map(str.strip, text.replace("\ufeff", "").split("\n")), 1)
    lines = ((number, line) for number, line in numbered if line)
    header = _header(lines)
    width, height = _number(header, "Width"), _number(header, "Height")
    layout = lay(width, height, _mines(lines, width, height))
    if (stated := _number(header, "Mines", len(layout.mines))) != len(layout.mines):
        raise ReplayError(f"the file states {stated} mines, and its board has {len(layout.mines)}")
    return Recording(
        layout,
        _actions(lines),
        label(f"{header.get('program', 'RAWVF')} {header.get('version', '')}"),
        label(header.get("player", "")),
        _MODES.get(header.get("mode", "classic").lower(), "special rules"),
        header.get("marks", "").lower() in ("on", "1", "true", "yes"),
        _number(header, "SquareSize", 16),
        whole=False,
    )


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return data.decode("utf-16-le", "replace")
    if data.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return data.decode("utf-16-be", "replace")
    return guess_text(data)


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
    lay(width, height, [])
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
