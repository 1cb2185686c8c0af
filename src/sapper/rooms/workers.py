"""Processes for slow work, so that the server's event loop never waits for it."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

Answer = TypeVar("Answer")


class Workers:
    def __init__(self, count: int = 2) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None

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
        # Forking would copy the server's sockets, threads and hidden state.
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(self._count, context, follow_server)
        try:
            return await asyncio.wrap_future(pool.submit(work))
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise


def follow_server() -> None:
    """Makes a worker end with the server, even when that is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = multiprocessing.parent_process()
    assert server is not None

    def leave_with_server() -> None:
        server.join()
        os._exit(0)

    threading.Thread(target=leave_with_server, daemon=True).start()
