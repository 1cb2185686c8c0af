"""`.mbf`: a layout with no game."""

import struct

from sapper.minesweeper.formats.recording import Cursor
from sapper.solver.layout import Layout


def matches(data: bytes) -> bool:
    return len(data) == 4 + 2 * int.from_bytes(data[2:4]) and all(data[:2])


def read(data: bytes) -> Layout:
    return Cursor(data).board()


def write(layout: Layout) -> bytes:
    head = struct.pack(">BBH", layout.width, layout.height, len(layout.mines))
    return head + b"".join(bytes((col, row)) for row, col in sorted(layout.mines))
