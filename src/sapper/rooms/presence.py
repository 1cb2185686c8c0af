"""Which players are connected to a room, and how long the others have been gone."""

from collections import Counter
from typing import TYPE_CHECKING

from sapper.core.game import Seat
from sapper.rooms.awake_clock import awake_seconds

if TYPE_CHECKING:
    from sapper.store.queries.presence import PresenceSnapshot


class Presence:
    """This process's sockets, and what it last saw of the other processes', if there are any."""

    def __init__(self) -> None:
        self.sighting: PresenceSnapshot | None = None
        self._lines: Counter[str] = Counter()
        self.begin(0)

    def begin(self, at_ms: int) -> None:
        """Nobody was gone before the game began."""
        self._begun_ms = at_ms
        self._watching_since = awake_seconds()
        self._left: dict[str | None, float] = {}

    def arrive(self, player: str) -> None:
        self._lines[player] += 1

    def depart(self, player: str) -> None:
        self._lines -= Counter([player])
        self._left[player] = awake_seconds()

    def is_here(self, player: str | None) -> bool:
        return player in self._lines

    def is_anywhere(self, seat: Seat, player: str | None) -> bool:
        return self.is_here(player) or bool(self.sighting and seat in self.sighting.elsewhere)

    def gone_since_ms(self, seat: Seat, player: str | None, now_ms: int) -> int | None:
        if self.is_anywhere(seat, player):
            return None
        left = self._left.get(player, self._watching_since)
        left_ms = now_ms - int((awake_seconds() - left) * 1000)
        if (stored := self.sighting) is None:
            return left_ms
        unstored_ms = left_ms if seat in stored.mine or player in self._left else 0
        return max(unstored_ms, stored.left_ms.get(seat, 0), stored.served_since_ms, self._begun_ms)
