"""A link to the ZiNi calculator: `b` is the size, and `m` the mines, five squares to a digit."""

import re

from sapper.core.i18n import tr, trn
from sapper.minesweeper.formats.recording import ReplayError, checked_layout, layout_from_bits
from sapper.solver.layout import Layout

_SIZE = re.compile(r"(?:^|[?&;])b=([0-9]{1,6})\b")
_MINES = re.compile(r"(?:^|[?&;])m=(\w*)")
_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}


def matches(text: str) -> bool:
    return bool(_SIZE.search(text) and _MINES.search(text))


def read(text: str) -> Layout:
    sizes, layouts = _SIZE.findall(text), _MINES.findall(text)
    if len(set(layouts)) > 1:
        raise ReplayError(tr("the text holds several links, so give one at a time"))
    (width, height), digits = _size(sizes[0]), layouts[0]
    checked_layout(width, height, [])
    needed = (width * height + 4) // 5
    if len(digits) != needed or not re.fullmatch("[0-9a-vA-V]+", digits):
        raise ReplayError(
            trn(
                "the link is cut off or damaged: for {width}x{height} squares, its m must "
                "be {count} digit from 0 to 9 and a to v",
                "the link is cut off or damaged: for {width}x{height} squares, its m must "
                "be {count} digits from 0 to 9 and a to v",
                needed,
                width=width,
                height=height,
            )
        )
    return layout_from_bits(width, height, "".join(f"{int(digit, 32):05b}" for digit in digits))


def _size(code: str) -> tuple[int, int]:
    if code in _LEVELS:
        return _LEVELS[code]
    half, odd = divmod(len(code), 2)
    if odd:
        raise ReplayError(
            tr("the link's b={code} is neither a level nor a width and a height", code=code)
        )
    return int(code[:half]), int(code[half:])
