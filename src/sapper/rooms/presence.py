"""Which players are connected to a room, and how long the others have been gone."""

from collections import Counter

from sapper.core.game import Seat
from sapper.core.room_log import PresenceSnapshot
from sapper.rooms.awake_clock import awake_seconds


class Presence:
    """This process's sockets, and what it last saw of the other processes', if there are any."""

    def __init__(self, begun_ms: int = 0) -> None:
        self.stored: PresenceSnapshot | None = None
        self._sockets: Counter[str] = Counter()
        self.begin(begun_ms)

    def begin(self, at_ms: int) -> None:
        """Nobody was gone before the game began."""
        self._begun_ms = at_ms
        self._watching_since = awake_seconds()
        self._left: dict[str | None, float] = {}

    def arrive(self, player: str) -> None:
        self._sockets[player] += 1

    def depart(self, player: str) -> None:
        self._sockets -= Counter([player])
        self._left[player] = awake_seconds()

    def is_here(self, player: str | None) -> bool:
        return player in self._sockets

    def is_anywhere(self, seat: Seat, player: str | None) -> bool:
        return self.is_here(player) or bool(self.stored and seat in self.stored.elsewhere)

    def gone_since_ms(self, seat: Seat, player: str | None, now_ms: int) -> int | None:
        if self.is_anywhere(seat, player):
            return None
        left = self._left.get(player, self._watching_since)
        left_ms = now_ms - int((awake_seconds() - left) * 1000)
        if (stored := self.stored) is None:
            return left_ms
        unstored_ms = left_ms if seat in stored.mine or player in self._left else 0
        return max(unstored_ms, stored.left_ms.get(seat, 0), stored.served_since_ms, self._begun_ms)
