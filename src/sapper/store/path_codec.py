"""A batch of the pointer's samples as short text.

Places become whole numbers of steps. Times, x and y each become a column of differences, which are
small and repeat. These are written as zigzag varints, deflated, and put in Base64.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

Sample = tuple[int, float, float]
"""(ms, x, y). The first square's middle is (0.5, 0.5)."""

MAX_STEPS = 100
"""The most steps to a square's side. The page records hundredths, which are less than a pixel."""
_NO_HEADER = -zlib.MAX_WBITS


def pack(samples: Sequence[Sample]) -> str:
    times, xs, ys = zip(*samples, strict=True)
    steps = _steps_per_square({*xs, *ys})
    columns = times, [round(x * steps) for x in xs], [round(y * steps) for y in ys]
    differences = [after - before for column in columns for before, after in pairwise((0, *column))]
    return b64encode(zlib.compress(_to_varints([steps, *differences]), wbits=_NO_HEADER)).decode()


def unpack(text: str) -> list[Sample]:
    """Also reads the JSON that earlier releases stored. Base64 has no bracket."""
    if text.startswith("["):
        return [(ms, x, y) for ms, x, y in json.loads(text)]
    steps, *differences = _from_varints(zlib.decompress(b64decode(text), wbits=_NO_HEADER))
    count = len(differences) // 3
    times, xs, ys = (accumulate(differences[n * count : (n + 1) * count]) for n in range(3))
    return [(ms, x / steps, y / steps) for ms, x, y in zip(times, xs, ys, strict=True)]


def _steps_per_square(places: set[float]) -> int:
    """The fewest that lose nothing, so that a replay file's path keeps its exact pixels."""
    for steps in range(1, MAX_STEPS):
        if all(round(place * steps) / steps == place for place in places):
            return steps
    return MAX_STEPS


def _to_varints(numbers: Iterable[int]) -> bytearray:
    data = bytearray()
    for number in numbers:
        rest = number << 1 if number >= 0 else ~(number << 1)
        while rest > 0x7F:
            data.append(rest & 0x7F | 0x80)
            rest >>= 7
        data.append(rest)
    return data


def _from_varints(data: bytes) -> Iterator[int]:
    zigzag = shift = 0
    for byte in data:
        zigzag |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield ~(zigzag >> 1) if zigzag & 1 else zigzag >> 1
            zigzag = shift = 0
