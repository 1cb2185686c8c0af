"""When a game was played, as its file states it. A date that cannot be one is None."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

FIRST_YEAR = 1990
"""Minesweeper is no older, so an earlier date comes from a clock that was never set."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DAY_FIRST = re.compile(r"\b(\d\d?)\.(\d\d?)\.(\d{4})[. ](\d\d?):(\d\d?):(\d\d?)", re.ASCII)
_PER_SECOND = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 15: 10**6, 16: 10**6}
"""A Unix time's unit, by its number of digits."""


def from_parts(
    year: int, month: int, day: int, hour: int, minute: int, second: int
) -> datetime | None:
    """The time on the player's own clock, in a zone that the file does not give."""
    with suppress(ValueError):
        return _possible(datetime(year, month, day, hour, minute, second))
    return None


def from_unix(count: int, per_second: int = 1) -> datetime | None:
    with suppress(OverflowError):
        return _possible(_EPOCH + timedelta(microseconds=count * 10**6 // per_second))
    return None


def from_text(text: str) -> datetime | None:
    """Reads Arbiter's `17.4.2018.19:45:57`, a Unix time, or ISO 8601."""
    if found := _DAY_FIRST.search(text):
        day, month, year, hour, minute, second = map(int, found.groups())
        return from_parts(year, month, day, hour, minute, second)
    with suppress(ValueError):
        if text.isdecimal() and len(text) in _PER_SECOND:
            return from_unix(int(text), _PER_SECOND[len(text)])
        return _possible(datetime.fromisoformat(text))
    return None


def past_ms(played: datetime | None, now_ms: int) -> int | None:
    """As a Unix time, unless it is yet to come. With no zone, it is taken as this machine's."""
    # The year is checked first, because some systems cannot convert a far one.
    if played is None or played.year > datetime.fromtimestamp(now_ms / 1000, UTC).year + 1:
        return None
    at_ms = round(played.timestamp() * 1000)
    return at_ms if at_ms <= now_ms else None


def _possible(played: datetime) -> datetime | None:
    return played if played.year >= FIRST_YEAR else None
