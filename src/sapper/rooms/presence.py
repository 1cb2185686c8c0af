"""Which players are connected to a room, and how long the others have been gone."""

import time
from collections import Counter


class Presence:
    """Knows only this process's sockets. Nobody was gone before it began to watch."""

    def __init__(self) -> None:
        self._lines: Counter[str] = Counter()
        self.count_from_now()

    def count_from_now(self) -> None:
        # This clock, unlike the wall's, stands still while the machine sleeps.
        self._began = time.monotonic()
        self._left: dict[str | None, float] = {}

    def arrive(self, player: str) -> None:
        self._lines[player] += 1

    def depart(self, player: str) -> None:
        self._lines -= Counter([player])
        self._left[player] = time.monotonic()

    def is_here(self, player: str | None) -> bool:
        return player in self._lines

    def gone_ms(self, player: str | None) -> int | None:
        if self.is_here(player):
            return None
        return int((time.monotonic() - self._left.get(player, self._began)) * 1000)
