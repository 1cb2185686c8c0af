"""Limits how often each asker may try something."""

import time
from collections import Counter


class Throttle:
    def __init__(self, tries: int, seconds: float) -> None:
        self._tries, self._seconds = tries, seconds
        self._taken: Counter[str] = Counter()
        self._period_began = 0.0

    def take(self, asker: str) -> bool:
        """Uses up one try. False if none is left in this period."""
        if not self._taken or time.monotonic() - self._period_began > self._seconds:
            self._taken, self._period_began = Counter(), time.monotonic()
        if self._taken[asker] >= self._tries:
            return False
        self._taken[asker] += 1
        return True

    def give_back(self, asker: str) -> None:
        self._taken -= Counter([asker])
