"""`.mvf`, from Minesweeper Clone. It holds samples of the mouse's state, not events."""

import struct
from collections.abc import Iterable, Iterator
from math import cos, sin, sqrt

from sapper.core.i18n import tr
from sapper.minesweeper.formats import dates
from sapper.minesweeper.formats.recording import (
    CUT_OFF,
    Action,
    Cursor,
    Recording,
    ReplayError,
    check_length,
    clean_name,
    mode_name,
)

_MAGIC = b"\x11M"
_RELEASES = {b"5": "0.97", b"6": "2006", b"7": "2007"}
_MODES = ("classic", "classic", "density", "known layout", "cheat")
_LEFT, _MIDDLE, _RIGHT = 4, 2, 1
_BUTTONS = ((_LEFT, "l"), (_RIGHT, "r"), (_MIDDLE, "m"))
_LONGEST_LAST_PRESS_MS = 10_000

_Sample = tuple[int, int, int, int]
"""(ms, buttons held, x, y)"""


def matches(data: bytes) -> bool:
    if data.startswith(_MAGIC):
        return True
    # Before 0.97 there is no header, and a file begins with its board.
    cursor = Cursor(data)
    try:
        return bool(cursor.board().mines) and cursor.number() <= 1
    except ReplayError:
        return False


def read(data: bytes) -> Recording:
    if not data.startswith(_MAGIC):
        return _read_headerless(data)
    release = _RELEASES.get(Cursor(data, 27).take(1))
    if release is None:
        raise ReplayError(tr("this MVF file is from a Minesweeper Clone that Sapper does not know"))
    early = release == "0.97"
    cursor = Cursor(data, 74 if early else 71)
    month, day, year, hour, minute, second, _, mode = cursor.unpack(">BBH5B")
    cursor.take(13 if early else 3)
    marks = cursor.number()
    layout = cursor.board(origin=1)
    name = cursor.take(cursor.number())
    key, count = cursor.number(2), cursor.number(3)
    check_length(count)
    width = 5 if early else 6
    samples = map(
        _early_sample if early else _sample, _unscramble(cursor.take(count * width), key, width)
    )
    program = f"Minesweeper Clone {release}"
    return Recording(
        layout,
        _actions(samples),
        program,
        clean_name(name),
        mode_name(mode, _MODES),
        bool(marks),
        played=dates.from_parts(year, month, day, hour, minute, second),
    )


def _unscramble(data: bytes, key: int, width: int) -> Iterator[int]:
    """The samples, with their bits put back in order."""
    a, b = sqrt(key), sqrt(key + 1000)
    c, d = sqrt(a + 1000), sqrt(b + 1000)
    waves = (cos(c + 1000), sin(sqrt(b)), cos(c), sin(sqrt(a) + 1000), cos(d), sin(d))
    digits = "".join(f"{round(abs(wave) * 1e8):08}"[:8] for wave in waves[:width])
    order = sorted(range(8 * width), key=digits.__getitem__)
    tables = []
    for place in range(width):
        table = [0]
        for bit in range(8 * place, 8 * place + 8):
            value = 1 << order.index(bit)
            table += [lower | value for lower in table]
        tables.append(table)
    for at in range(0, len(data), width):
        yield sum(map(list.__getitem__, tables, data[at : at + width]))


def _early_sample(bits: int) -> _Sample:
    ms = (bits >> 28 & 1023) * 1000 + (bits >> 21 & 127) * 10
    return ms, bits & 7, bits >> 12 & 511, bits >> 3 & 511


def _sample(bits: int) -> _Sample:
    return bits >> 25 & 2**22 - 1, bits & 7, (bits >> 14 & 2047) - 32, (bits >> 3 & 2047) - 32


def _read_headerless(data: bytes) -> Recording:
    cursor = Cursor(data)
    layout = cursor.board()
    marks, _ = cursor.take(2)
    # The footer grew twice: by a name, padded with spaces, and then by a checksum.
    footer = 125 if data[-23:-22] == b" " != data[-11:-10] else 113 if data[-11:-10] == b" " else 13
    if len(data) - footer < cursor.at:
        raise ReplayError(tr(CUT_OFF))
    seconds, hundredths = Cursor(data, len(data) - footer).unpack(">HB")
    final_ms = seconds * 1000 + hundredths * 10
    body = data[cursor.at : -footer]
    check_length(len(body) // 8)
    samples: list[_Sample] = []
    for seconds, hundredths, held, x, y in struct.iter_unpack(
        ">BBBHHx", body[: len(body) // 8 * 8]
    ):
        ms = seconds * 1000 + hundredths * 10
        if ms > final_ms or (samples and ms < samples[-1][0]):
            break
        samples.append((ms, (held & 1) * _LEFT | held & _MIDDLE | (held >> 2 & 1) * _RIGHT, x, y))
    # In a file that is cut off, other bytes stand where the final time should.
    if not samples or final_ms - samples[-1][0] > _LONGEST_LAST_PRESS_MS:
        raise ReplayError(tr(CUT_OFF))
    samples.append((final_ms, 0, *samples[-1][2:]))
    name = clean_name(data[-footer + 3 :][:100]) if footer > 100 else ""
    program = "Minesweeper Clone 0.96 or older"
    return Recording(
        layout, _actions(samples), program, name, "classic", bool(marks), marks_end=False
    )


def _actions(samples: Iterable[_Sample]) -> list[Action]:
    actions: list[Action] = []
    before = 0
    for ms, held, x, y in samples:
        if held == before:
            actions.append((ms, "mv", x, y))
            continue
        actions += [(ms, f"{name}c", x, y) for bit, name in _BUTTONS if held & ~before & bit]
        actions += [(ms, f"{name}r", x, y) for bit, name in _BUTTONS if before & ~held & bit]
        check_length(len(actions))
        before = held
    return actions
