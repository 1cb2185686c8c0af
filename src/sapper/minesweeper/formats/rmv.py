"""`.rmv`, versions 1 and 2, from Viennasweeper."""

from sapper.core.i18n import tr
from sapper.minesweeper.formats import dates
from sapper.minesweeper.formats.recording import (
    MOUSE_KINDS,
    Action,
    Cursor,
    Recording,
    ReplayError,
    check_length,
    clean_name,
    mode_name,
)

_SHORT_MOVE = 28
_ENDS = (15, 16, 17)
_REDRAWS = {*range(9, 15), *range(18, 28)}
_OLD_BOARD_CORNER = (12, 56)


def matches(data: bytes) -> bool:
    return data.startswith(b"*rmv")


def read(data: bytes) -> Recording:
    cursor = Cursor(data, 4)
    version = cursor.number(2)
    if version not in (1, 2):
        raise ReplayError(
            tr("Sapper reads RMV versions 1 and 2, and this is version {version}", version=version)
        )
    cursor.take(4 if version == 1 else 6)
    sections = [cursor.take(size) for size in cursor.unpack(">6HIH")]
    # Version 1 begins with a result string, and version 2 has extensions after its properties.
    program, player, board, early_flags, properties = (
        sections[1:6] if version == 1 else sections[:5]
    )
    layout = Cursor(board, 4).board()
    marks, _, mode = Cursor(properties).take(3)
    square_px = 16 if version == 1 else Cursor(properties, 6).number()

    actions: list[Action] = []
    if early_flags:
        flags = Cursor(early_flags)
        for row, col in flags.squares(flags.number(2)):
            x, y = (square_px * place + square_px // 2 for place in (col, row))
            actions += [(0, "rc", x, y), (0, "rr", x, y)]
    played = _actions(Cursor(sections[6]), _OLD_BOARD_CORNER if version == 1 else (0, 0))
    # The recording starts with the clock, after the first press.
    actions += [(ms, "lc", x, y) for ms, kind, x, y in played[:1] if kind == "lr"]

    names = Cursor(player)
    name = names.take(names.number()) if names.number(2) else b""
    return Recording(
        layout,
        actions + played,
        clean_name(program.partition(b"Copyright")[0]).rstrip(" .-"),
        clean_name(name),
        mode_name(mode),
        bool(marks),
        square_px,
        played=dates.from_unix(Cursor(board).number(4)),
    )


def _actions(cursor: Cursor, corner: tuple[int, int]) -> list[Action]:
    actions: list[Action] = []
    ms = x = y = count = 0
    while (kind := cursor.number()) not in _ENDS:
        check_length(count := count + 1)
        if kind in MOUSE_KINDS:
            time_and_buttons, x, y = cursor.unpack(">Ihh")
            ms, x, y = time_and_buttons >> 8, x - corner[0], y - corner[1]
            actions.append((ms, MOUSE_KINDS[kind], x, y))
        elif kind == _SHORT_MOVE:
            wait, step = cursor.take(2)
            ms, x, y = ms + wait, x + _signed_nibble(step >> 4), y + _signed_nibble(step & 15)
            actions.append((ms, "mv", x, y))
        elif kind in _REDRAWS:
            cursor.take(2)
        elif kind == 0:
            cursor.take(4)
        else:
            raise ReplayError(tr("the file is damaged: RMV has no event {kind}", kind=kind))
    return actions


def _signed_nibble(bits: int) -> int:
    return (bits ^ 8) - 8
