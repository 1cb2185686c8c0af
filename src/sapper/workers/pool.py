"""Processes for slow work, so that the server's event loop never waits for it."""

import asyncio
import itertools
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sapper import translations
from sapper.core.i18n import ENGLISH, LANGUAGE, use_language

Answer = TypeVar("Answer")

NICENESS = 5
"""Enough to let a click go first, and not so much that a busy machine gives no hints."""


@dataclass(frozen=True, slots=True)
class ClientKey:
    """Who wants something done. Either part is None where it is unknown or does not count."""

    player: str | None = None
    address: str | None = None
    playing: bool = False
    """A game waits for this work, so it need not wait for the same player's questions."""


CLIENT_KEY: ContextVar[ClientKey | None] = ContextVar("client", default=None)
"""Tasks inherit it, so a deal or a computer's move counts against the client that caused it."""


@dataclass(eq=False, slots=True)
class _Job:
    client: ClientKey | None
    admitted: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def source(self) -> object:
        return (self.client and self.client.address) or self.client


class Workers:
    """Addresses take turns, and so do the clients at one. Neither can hold every process."""

    def __init__(self, count: int = 3) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._last_served: dict[object, int] = {}
        self._turns = itertools.count(1)

    @property
    def client_keys(self) -> list[ClientKey | None]:
        """One for each piece of work that runs or waits."""
        return [job.client for job in (*self._running, *self._waiting)]

    async def run(self, work: Callable[[], Answer]) -> Answer:
        """Runs a picklable function. If its process is killed, a new one tries once more."""
        try:
            return await self._run(work)
        except BrokenExecutor:
            return await self._run(work)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[[], Answer]) -> Answer:
        self._waiting.append(job := _Job(CLIENT_KEY.get()))
        for key in (job.source, job.client):
            self._last_served.setdefault(key, next(self._turns))
        self._admit()
        pool = started = None
        try:
            await job.admitted.wait()
            # Forking would copy the server's sockets, threads and hidden state.
            context = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._count, context, _start_worker
            )
            started = asyncio.wrap_future(pool.submit(_run_job, work, LANGUAGE.get().tag))
            # A process cannot be interrupted, so it stays taken even if the client gives up.
            started.add_done_callback(lambda done: self._release(job, done))
            return await asyncio.shield(started)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise
        finally:
            if started is None:
                self._release(job)

    def _release(self, job: _Job, done: asyncio.Future[Any] | None = None) -> None:
        if done and not done.cancelled():
            done.exception()  # Or asyncio would log a failure that nobody waits for any more.
        (self._running if job.admitted.is_set() else self._waiting).remove(job)
        present = {key for it in (*self._running, *self._waiting) for key in (it.source, it.client)}
        self._last_served = {key: at for key, at in self._last_served.items() if key in present}
        self._admit()

    def _admit(self) -> None:
        while len(self._running) < self._count:
            job = min(
                filter(self._may_start, self._waiting), key=self._queue_position, default=None
            )
            if job is None:
                return
            self._waiting.remove(job)
            self._running.append(job)
            self._last_served[job.source] = self._last_served[job.client] = next(self._turns)
            job.admitted.set()

    def _may_start(self, job: _Job) -> bool:
        if job.client is None:
            return True
        same_source = [it.client for it in self._running if it.source == job.source]
        return job.client not in same_source and len(same_source) < max(1, self._count - 1)

    def _queue_position(self, job: _Job) -> tuple[int, int]:
        return self._last_served[job.source], self._last_served[job.client]


def exit_with_server() -> None:
    """Makes a worker end with the server, even when that is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = multiprocessing.parent_process()
    assert server is not None

    def wait_and_exit() -> None:
        server.join()
        os._exit(0)

    threading.Thread(target=wait_and_exit, daemon=True).start()


def _run_job(work: Callable[[], Answer], language: str = ENGLISH.tag) -> Answer:
    from sapper.core.jit import renew_budget

    renew_budget()
    with use_language(translations.load(language)):
        return work()


def _start_worker() -> None:
    """Lowers the worker's priority below the server's, so that a plain click stays fast."""
    if sys.platform == "win32":
        import ctypes

        below_normal, kernel = 0x4000, ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), below_normal)
    else:
        os.nice(NICENESS)
    exit_with_server()
