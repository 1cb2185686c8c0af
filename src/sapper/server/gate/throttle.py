"""Limiters for the rate, the concurrency and the failed guesses of each client."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sapper.server.errors import LimitError
from sapper.server.gate.limits import PATIENCE_SECONDS, Concurrency, Rate
from sapper.workers.pool import ClientKey

SWEEP_SECONDS = 10


class FailureLimiter:
    """Limits the wrong guesses from each address in a minute."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._failures: Counter[str] = Counter()
        self._window_start = 0.0

    def allow(self, address: str, *, right: bool) -> bool:
        """Counts a guess. Past the limit it is False, and the outcome must not be revealed."""
        if not self._failures or time.monotonic() - self._window_start > 60:
            self._failures, self._window_start = Counter(), time.monotonic()
        if self._failures[address] >= self._most:
            return False
        if not right:
            self._failures[address] += 1
        return True


class RateLimiter:
    """A token bucket for each player and each address, stored as the time when it is full again."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._refilled_at: dict[str, float] = {}
        self._sweep_at = 0.0

    def reserve(self, client: ClientKey, cost: int = 1, max_wait: float = math.inf) -> float:
        """The seconds that the client must wait. Refuses, at no cost, past `max_wait`."""
        now, wait, reserved = self._clock(), 0.0, {}
        if now > self._sweep_at:
            self._refilled_at = {key: at for key, at in self._refilled_at.items() if at > now}
            self._sweep_at = now + SWEEP_SECONDS
        for key, (burst, per_second) in (
            (client.player, self._rate.player),
            (client.address, self._rate.address),
        ):
            if key is not None:
                reserved[key] = max(now, self._refilled_at.get(key, now)) + cost / per_second
                wait = max(wait, reserved[key] - now - burst / per_second)
        if wait > max_wait:
            raise LimitError(self._rate.refusal, wait)
        self._refilled_at.update(reserved)
        return wait

    async def throttle(self, client: ClientKey, cost: int = 1) -> None:
        """Sleeps until the client's turn, or raises LimitError if that is too far off."""
        if wait := self.reserve(client, cost, max_wait=PATIENCE_SECONDS):
            await asyncio.sleep(wait)


class ConcurrencyLimiter:
    """Limits how many are in progress for each player, each address and the whole process."""

    def __init__(self, limit: Concurrency) -> None:
        self._limit = limit
        self._held: Counter[str | None] = Counter()
        self._total = 0

    @contextmanager
    def hold(self, client: ClientKey) -> Iterator[None]:
        check_concurrency(
            self._limit, self._held[client.player], self._held[client.address], self._total
        )
        keys = [key for key in (client.player, client.address) if key is not None]
        self._held.update(keys)
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            for key in keys:
                self._held[key] -= 1
                if not self._held[key]:
                    del self._held[key]


def check_concurrency(limit: Concurrency, of_player: int, of_address: int, overall: int) -> None:
    """Refuses one more, if these counts leave no room for it."""
    to_player, to_address, to_all = limit.refusals
    if of_player >= limit.player:
        raise LimitError(to_player, most=limit.player)
    if of_address >= limit.address:
        raise LimitError(to_address)
    if overall >= limit.overall:
        raise LimitError(to_all, 3)
