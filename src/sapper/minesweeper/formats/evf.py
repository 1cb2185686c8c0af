"""`.evf`, versions 0 to 4, from Metasweeper and Sapper."""

import struct

from sapper import __version__
from sapper.core.i18n import tr, trn
from sapper.minesweeper.exportable import EVF_MAX_MS, EVF_TOO_LONG
from sapper.minesweeper.formats import dates, recording
from sapper.minesweeper.formats.recording import (
    MOUSE_KINDS,
    Action,
    Cursor,
    Recording,
    ReplayError,
    check_length,
    clean_name,
    layout_from_bits,
    mode_name,
)
from sapper.solver.bbbv import bbbv

MODES = (*recording.MODES, "opening", "no-guess", "no-guess", *["moving mines"] * 4)

_KINDS = MOUSE_KINDS | {8: "flag", 9: "both", 10: "l", 11: "r", 12: "m"}
_WON, _NF, _CONVERTED = 128, 16, 8
_SIGNED_END, _UNSIGNED_END = 0, 255
_PAUSE = 255
_GAME_STATES = range(81, 100)
_WRITTEN_VERSION = 3
"""More readers know this one than version 4."""


def matches(data: bytes) -> bool:
    """EVF has no magic number, so this checks that the header is plausible."""
    if len(data) < 12 or data[0] > 4:
        return False
    height, width, mines, px, mode = struct.unpack_from(">BBHBH", data, 3 if data[0] >= 3 else 2)
    return bool(mines < height * width and px > 0 and mode < 256)


def read(data: bytes) -> Recording:
    cursor = Cursor(data)
    version, summary = cursor.take(2)
    cursor.take(1 if version >= 3 else 0)
    height, width, count, square_px, mode, _ = cursor.unpack(">BBHBHH")
    if version == 4:
        played = dates.from_unix(cursor.unpack(">6xQ8x")[0], per_second=10**6)
    else:
        cursor.take(3)
    program = cursor.string()
    if version == 4 and summary & _CONVERTED:
        cursor.string()
        cursor.string()
    name = cursor.string()
    texts = [cursor.string() for _ in range({0: 5, 1: 5, 4: 2}.get(version, 6))]
    if version == 4:
        cursor.take(cursor.number(2))
    else:
        played = dates.from_text(clean_name(texts[2]))

    bitmap = cursor.take((width * height + 7) // 8)
    layout = layout_from_bits(width, height, "".join(f"{byte:08b}" for byte in bitmap))
    if (held := len(layout.mines)) != count:
        raise ReplayError(
            trn(
                "the file is damaged: it states {count} mine and holds {held}",
                "the file is damaged: it states {count} mines and holds {held}",
                count,
                held=held,
            )
        )
    actions = _relative_actions(cursor) if version == 4 else _absolute_actions(cursor)
    return Recording(
        layout,
        actions,
        clean_name(program),
        clean_name(name),
        mode_name(mode, MODES),
        square_px=square_px,
        played=played,
    )


def write(game: Recording, *, won: bool, nf: bool, elapsed_ms: int, started_ms: int) -> bytes:
    """The bits that call a game official or fair stay clear, and there is no checksum."""
    if game.actions[-1][0] > EVF_MAX_MS:
        raise ReplayError(tr(EVF_TOO_LONG))
    layout = game.layout
    mode = MODES.index(game.mode if game.mode in MODES else "cheat")
    data = bytearray((_WRITTEN_VERSION, _WON * won | _NF * nf, 0, layout.height, layout.width))
    data += struct.pack(">HBHH", len(layout.mines), game.square_px, mode, bbbv(layout))
    data += elapsed_ms.to_bytes(3)
    start, end = (str(ms * 1000) for ms in (started_ms, started_ms + elapsed_ms))
    for text in (f"Sapper {__version__}", game.name, "", "", start, end, "XX", ""):
        data += clean_name(text).encode() + b"\0"

    bitmap = bytearray((layout.width * layout.height + 7) // 8)
    for row, col in layout.mines:
        index = row * layout.width + col
        bitmap[index // 8] |= 128 >> index % 8
    data += bitmap

    numbers = {kind: number for number, kind in _KINDS.items()}
    outside = (layout.width * game.square_px, layout.height * game.square_px)
    for ms, kind, x, y in game.actions:
        place = (x, y) if 0 <= x < outside[0] and 0 <= y < outside[1] else outside
        data += struct.pack(">IHH", numbers[kind] << 24 | ms, *place)
    data.append(_UNSIGNED_END)
    return bytes(data)


def _absolute_actions(cursor: Cursor) -> list[Action]:
    actions: list[Action] = []
    while (kind := cursor.number()) not in (_SIGNED_END, _UNSIGNED_END):
        high, low, x, y = cursor.unpack(">BHHH")
        actions.append((high << 16 | low, _kind(kind), x, y))
        check_length(len(actions))
    cursor.take(32 if kind == _SIGNED_END else 0)
    return actions


def _relative_actions(cursor: Cursor) -> list[Action]:
    for _ in range(cursor.number(2)):
        cursor.string()
    actions: list[Action] = []
    ms = x = y = count = 0
    while kind := cursor.number():
        check_length(count := count + 1)
        if kind == _PAUSE:
            ms += cursor.number(2)
        elif kind in _GAME_STATES:
            ms += cursor.number()
        else:
            wait, right, down = cursor.unpack(">Bhh")
            ms, x, y = ms + wait, x + right, y + down
            actions.append((ms, _kind(kind), x, y))
    cursor.take(cursor.number(2))
    return actions


def _kind(number: int) -> str:
    if number not in _KINDS:
        raise ReplayError(
            tr(
                "the file holds an EVF event that Sapper does not know, number {number}",
                number=number,
            )
        )
    return _KINDS[number]
