"""A game ID of Simon Tatham's Mines, `WxH:x,y,mHEX`, alone or at the end of a link."""

import hashlib
import re
from dataclasses import dataclass
from urllib.parse import unquote

from sapper.core.grid import Square
from sapper.core.i18n import tr, trn
from sapper.minesweeper.formats.recording import ReplayError, checked_layout, layout_from_bits
from sapper.solver.layout import Layout

_ID = re.compile(
    r"(?<![0-9])([0-9]{1,5})x([0-9]{1,5})(?:n[0-9]{1,5})?a?:"
    r"(?:([0-9]{1,5}),([0-9]{1,5}),)([mu]?)(\w*)"
)
_SEED = re.compile(r"(?<![0-9])[0-9]{1,5}x[0-9]{1,5}(?:n[0-9]{1,5}a?#|(?:n[0-9]{1,5})?a?:r[0-9]+,)")


@dataclass(frozen=True)
class _LayoutWithStart(Layout):
    """Tatham's boards need no guess only if they are begun at their own first click."""

    start: Square = (0, 0)

    def safe_start(self) -> Square:
        return self.start


def matches(text: str) -> bool:
    return any(form.search(unquote(text)) for form in (_ID, _SEED))


def read(text: str) -> Layout:
    found = set(_ID.findall(unquote(text)))
    if not found:
        raise ReplayError(
            tr(
                "this is a random seed of Tatham's Mines, which holds no layout, so open a "
                "square there and then copy the game ID"
            )
        )
    if len(found) > 1:
        raise ReplayError(tr("the text holds several game IDs, so give one at a time"))
    *numbers, form, digits = found.pop()
    width, height, col, row = map(int, numbers)
    checked_layout(width, height, [])
    squares = width * height
    needed = (squares + 3) // 4
    if len(digits) != needed or not re.fullmatch("[0-9a-fA-F]+", digits):
        raise ReplayError(
            trn(
                "the game ID is cut off or damaged: for {width}x{height} squares, it must "
                "end in {count} hexadecimal digit",
                "the game ID is cut off or damaged: for {width}x{height} squares, it must "
                "end in {count} hexadecimal digits",
                needed,
                width=width,
                height=height,
            )
        )
    bitmap = bytes.fromhex(digits + "0" * (needed % 2))
    if form == "m":
        bitmap = _unmasked(bitmap, squares)
    layout = layout_from_bits(width, height, "".join(f"{byte:08b}" for byte in bitmap))
    if (row, col) not in layout.grid or (row, col) in layout.mines:
        raise ReplayError(tr("the game ID is damaged: its first click is not on a safe square"))
    return _LayoutWithStart(width, height, layout.mines, (row, col))


def _unmasked(bitmap: bytes, squares: int) -> bytes:
    half = len(bitmap) // 2
    second = _xor_with_hashes(bitmap[half:], bitmap[:half])
    second[-1] &= 0xFF << -squares % 8  # The spare bits were zero when the first half was masked.
    return bytes(_xor_with_hashes(bitmap[:half], bytes(second)) + second)


def _xor_with_hashes(target: bytes, seed: bytes) -> bytearray:
    hashes = (
        hashlib.sha1(b"%b%d" % (seed, number), usedforsecurity=False).digest()
        for number in range(len(target) // 20 + 1)
    )
    return bytearray(byte ^ mask for byte, mask in zip(target, b"".join(hashes), strict=False))
