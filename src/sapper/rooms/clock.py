"""The time by which games are played. Processes that share a database all keep its time."""

import time
from collections.abc import Callable

_offset_ns = 0


def now_ms() -> int:
    return (time.time_ns() + _offset_ns) // 1_000_000


def set_by(read_ns: Callable[[], int]) -> None:
    """Follows another clock. The offset changes as little as it can, since a read may be slow."""
    global _offset_ns
    before, theirs, after = time.time_ns(), read_ns(), time.time_ns()
    _offset_ns = min(max(_offset_ns, theirs - after), theirs - before)
