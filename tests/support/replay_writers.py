"""One short won game, written in each binary replay format.

An action is (ms, kind, x, y), with RAWVF's kinds and in pixels, 16 to a square.
"""

import struct
from functools import partial

from sapper.minesweeper.formats.mvf import _unscramble
from tests.support.replays import WIN, rawvf

WIDTH, HEIGHT, MINES = 4, 3, ((0, 0), (2, 3))
EVENTS = (*WIN[:2], "mv 0 2", "mv 0 1", "rc 0 0", "rr 0 0", "mv 1 0", *WIN[2:])
ACTIONS = [
    (500 * number, kind, int(col) * 16 + 8, int(row) * 16 + 8)
    for number, (kind, row, col) in enumerate(map(str.split, EVENTS))
]
_NUMBERS = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5}


def _board(origin=0):
    squares = [place + origin for row, col in MINES for place in (col, row)]
    return struct.pack(">BBH", WIDTH, HEIGHT, len(MINES)) + bytes(squares)


def avf(name):
    data = b"4abcd\6" + struct.pack(">BBH", WIDTH - 1, HEIGHT - 1, len(MINES))
    data += bytes(place + 1 for mine in MINES for place in mine)
    data += b"\x7f\0[3|W4H3M2|1.2.2020.10:00:00|B2T4.50]"
    for ms, kind, x, y in ACTIONS:
        number = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17}[kind]
        data += bytes((number, 0, ms // 1000 + 1, x, ms % 1000 // 10, 0, 0, y))
    return data + bytes(8) + b"cs=" + b"0" * 17 + b"Skin: 1\r" + name + b"\rMinesweeper Arbiter"


def rmv(name, version):
    left, top = (12, 56) if version == 1 else (0, 0)
    events = b"".join(
        struct.pack(">BIhh", _NUMBERS[kind], ms << 8, x + left, y + top)
        for ms, kind, x, y in ACTIONS[1:]  # The first press is not recorded.
    )
    player = struct.pack(">HB", 1, len(name)) + name
    header = [b"Viennasweeper", player, bytes(4) + _board(), b"", bytes(6) + b"\x10"]
    sections = [b"won", *header] if version == 1 else [*header, b""]
    sections += [events + b"\x10", bytes(8)]
    start = b"*rmv" + version.to_bytes(2) + bytes(4 if version == 1 else 6)
    return start + struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)


def _samples(left, right):
    """As the actions, but with the bits of the buttons that are held in place of the kind."""
    for ms, kind, x, y in ACTIONS:
        yield ms, {"lc": left, "rc": right}.get(kind, 0), x, y


def mvf(name, release):
    early, key = release == b"5", 1234
    width = 5 if early else 6
    data = b"\x11M".ljust(27, b"\0") + release
    data = data.ljust(97 if early else 84, b"\0") + _board(origin=1) + bytes([len(name)]) + name
    data += key.to_bytes(2) + len(ACTIONS).to_bytes(3)
    # Real files test the cipher itself. Here the reader says where each stored bit belongs.
    stored_bits = [1 << bit for bit in range(8 * width)]
    meaning = {bit: next(_unscramble(bit.to_bytes(width), key, width)) for bit in stored_bits}
    for ms, held, x, y in _samples(left=4, right=1):
        if early:
            sample = ms // 1000 << 28 | ms % 1000 // 10 << 21 | x << 12 | y << 3 | held
        else:
            sample = ms << 25 | x + 32 << 14 | y + 32 << 3 | held
        data += sum(bit for bit in stored_bits if sample & meaning[bit]).to_bytes(width)
    return data


def headerless_mvf(name):
    *samples, (end_ms, *_) = _samples(left=1, right=4)  # The last release is not recorded.
    data = _board() + bytes(2)
    for ms, *rest in samples:
        data += struct.pack(">BBBHHx", ms // 1000, ms % 1000 // 10, *rest)
    data += struct.pack(">HB", end_ms // 1000, end_ms % 1000 // 10)
    return data + name.ljust(100) + bytes(10)


def evf(name, version):
    data = struct.pack(">5BHBHH", version, 128, 0, HEIGHT, WIDTH, len(MINES), 16, 0, 2)
    data += bytes(22 if version == 4 else 3) + b"Metasweeper\0" + name + b"\0"
    data += bytes(4 if version == 4 else 6)
    data += sum(0x8000 >> row * WIDTH + col for row, col in MINES).to_bytes(2)
    if version < 4:
        for ms, kind, x, y in ACTIONS:
            data += struct.pack(">IHH", _NUMBERS[kind] << 24 | ms, x, y)
        return data + b"\xff"
    data += bytes(2)
    for before, (ms, kind, x, y) in zip([(0, "", 0, 0), *ACTIONS], ACTIONS, strict=False):
        data += struct.pack(">BH", 255, ms - before[0])
        data += struct.pack(">BBhh", _NUMBERS[kind], 0, x - before[2], y - before[3])
    return data + bytes(3)


def mbf():
    return _board()


WRITERS = {
    "AVF": avf,
    "RMV 1": partial(rmv, version=1),
    "RMV 2": partial(rmv, version=2),
    "MVF 0.96": headerless_mvf,
    "MVF 0.97": partial(mvf, release=b"5"),
    "MVF 2007": partial(mvf, release=b"7"),
    "EVF 3": partial(evf, version=3),
    "EVF 4": partial(evf, version=4),
    "RAWVF": lambda name: rawvf(*EVENTS, Player="@").replace(b"@", name),
}
"""Each takes the player's name as bytes."""
