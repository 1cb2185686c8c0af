"""`.avf`, from Minesweeper Arbiter and FreeSweeper."""

import re
import struct

from sapper.core.i18n import tr
from sapper.minesweeper.formats import dates
from sapper.minesweeper.formats.recording import (
    CUT_OFF,
    Action,
    Cursor,
    Recording,
    ReplayError,
    check_length,
    checked_layout,
    clean_name,
)

_CUSTOM = 6
_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_MARKS_ON = 17
_SUMMARY = re.compile(rb"\[[0-3]\|[^\]]{10,300}\]")
_FIRST_EVENT = re.compile(rb".[\x00\x01]\x01", re.DOTALL)
_KINDS = {1: "mv", 3: "lc", 5: "lr", 21: "lr", 9: "rc", 17: "rr", 145: "rr", 11: "sc"}
_KINDS |= {33: "mc", 65: "mr", 193: "mr"}
_HEAD_BYTES = 32 * 1024
"""More than the mines of the largest board take."""


def matches(data: bytes) -> bool:
    known_level = len(data) > 5 and data[5] in (*_LEVELS, _CUSTOM)
    return known_level and _SUMMARY.search(data, 0, _HEAD_BYTES) is not None


def read(data: bytes) -> Recording:
    cursor = Cursor(data, 5)
    level = cursor.number()
    if level == _CUSTOM:
        width, height, count = cursor.unpack(">BBH")
        width, height = width + 1, height + 1
    else:
        width, height, count = _LEVELS[level]
    # Alone among the formats, this one puts the row first.
    layout = checked_layout(
        width, height, [(row, col) for col, row in cursor.squares(count, origin=1)]
    )
    summary = _SUMMARY.search(data, cursor.at, _HEAD_BYTES)
    start = summary and _FIRST_EVENT.search(data, summary.end())
    if not summary or not start:
        raise ReplayError(tr(CUT_OFF))
    actions = _actions(data[start.start() :])
    footer = data.find(b"cs=", start.start() + 8 * len(actions))
    if footer < 0:
        raise ReplayError(tr(CUT_OFF))
    lines = data[footer + 20 :][:2000].split(b"\r")
    lines = [line for line in lines if not re.search(b"RealTime:|Skin:", line)]
    while lines and not lines[-1].strip():
        lines.pop()
    name, program = [b"", b"", *lines][-2:]
    return Recording(
        layout,
        actions,
        clean_name(program.partition(b". Copyright")[0]) or "Minesweeper Arbiter",
        clean_name(name),
        question_marks=data[summary.start() - 2] == _MARKS_ON,
        played=dates.from_text(summary[0].decode("latin_1")),
    )


def _actions(data: bytes) -> list[Action]:
    actions: list[Action] = []
    events = struct.iter_unpack(">BbBBBbBB", data[: len(data) // 8 * 8])
    for kind, x_high, low, x_low, hundredths, y_high, high, y_low in events:
        if not high and not low:
            check_length(len(actions))
            return actions
        if kind not in _KINDS:
            raise ReplayError(tr("the file is damaged: AVF has no event {kind}", kind=kind))
        ms = (high * 256 + low - 1) * 1000 + hundredths * 10
        actions.append((ms, _KINDS[kind], x_high * 256 + x_low, y_high * 256 + y_low))
    check_length(len(actions))
    raise ReplayError(tr(CUT_OFF))
