"""Limits how often each asker may try something, and how much they may have at once."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.exceptions import HTTPException

from sapper.server.gate.limits import PATIENCE_SECONDS, Rate, Share
from sapper.workers.pool import ClientKey

SWEEP_SECONDS = 10


class FailureLimiter:
    """Holds each address to so many wrong guesses in a minute."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._wrong: Counter[str] = Counter()
        self._minute_began = 0.0

    def may_learn(self, address: str, *, right: bool) -> bool:
        """Counts a guess, and says whether its maker may be told how it went."""
        if not self._wrong or time.monotonic() - self._minute_began > 60:
            self._wrong, self._minute_began = Counter(), time.monotonic()
        if self._wrong[address] >= self._most:
            return False
        if not right:
            self._wrong[address] += 1
        return True


class LimitError(HTTPException):
    """Nothing was done, and the same request may be made again after a wait."""

    def __init__(self, sentence: str, seconds: float = 1) -> None:
        super().__init__(429, sentence, {"Retry-After": str(math.ceil(seconds))})


class RateLimiter:
    """Holds each player and address to a rate."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._rested_at: dict[str, float] = {}
        """When each asker will have their whole burst again."""
        self._sweep_at = 0.0

    def book(self, asker: ClientKey, cost: int = 1, patience: float = math.inf) -> float:
        """The seconds that the asker must wait. Refuses, at no cost, past `patience`."""
        now, wait, booked = self._clock(), 0.0, {}
        if now > self._sweep_at:
            self._rested_at = {key: at for key, at in self._rested_at.items() if at > now}
            self._sweep_at = now + SWEEP_SECONDS
        for key, (burst, a_second) in (
            (asker.player, self._rate.player),
            (asker.address, self._rate.address),
        ):
            if key is not None:
                booked[key] = max(now, self._rested_at.get(key, now)) + cost / a_second
                wait = max(wait, booked[key] - now - burst / a_second)
        if wait > patience:
            sentence = f"That was too many {self._rate.things} in a short time. Wait a moment."
            raise LimitError(sentence, wait)
        self._rested_at.update(booked)
        return wait

    async def keep(self, asker: ClientKey) -> None:
        """Slows whoever asks one thing after another, and refuses only a pile."""
        if wait := self.book(asker, patience=PATIENCE_SECONDS):
            await asyncio.sleep(wait)


class ConcurrencyLimiter:
    """Holds each player, each address and the whole process to a number at once."""

    def __init__(self, share: Share) -> None:
        self._share = share
        self._held: Counter[str | None] = Counter()
        self._total = 0

    @contextmanager
    def hold(self, asker: ClientKey) -> Iterator[None]:
        check(self._share, self._held[asker.player], self._held[asker.address], self._total)
        keys = [key for key in (asker.player, asker.address) if key is not None]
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


def check(share: Share, of_player: int, of_address: int, overall: int) -> None:
    """Refuses one more, if these counts leave no room for it."""
    if of_player >= share.player:
        raise LimitError(f"You have too many {share.things} at once: the most is {share.player}.")
    if of_address >= share.address:
        raise LimitError(f"Your network has too many {share.things} at once. Wait a moment.")
    if overall >= share.overall:
        raise LimitError(f"The server has too many {share.things} at once. Wait a moment.", 3)
