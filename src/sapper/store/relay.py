"""Brings a thread's answers to the event loop, which it wakes once for many of them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_Answer = tuple[asyncio.Future[Any], Future[Any]]


class Relay:
    def __init__(self) -> None:
        self._ready: dict[asyncio.AbstractEventLoop, list[_Answer]] = {}

    def to(self, waiter: asyncio.Future[Any]) -> Callable[[Future[Any]], None]:
        """A callback for when the thread's future is done."""
        return lambda done: self._ready.setdefault(waiter.get_loop(), []).append((waiter, done))

    def send(self) -> None:
        """Called by the same thread as the callbacks."""
        while self._ready:
            loop, answers = self._ready.popitem()
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(_deliver, answers)


def _deliver(answers: list[_Answer]) -> None:
    for waiter, done in answers:
        if waiter.cancelled():
            continue
        if error := done.exception():
            waiter.set_exception(error)
        else:
            waiter.set_result(done.result())
