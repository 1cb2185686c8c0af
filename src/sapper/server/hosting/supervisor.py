"""Keeps several server processes running.

Uvicorn's own supervisor gives up for good when a replacement cannot start, as while the database
restarts, and its children outlive it when it is killed.
"""

import logging
import multiprocessing
import signal
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

STOP_SECONDS = 10
"""A process that takes longer than this to stop is killed."""
RESTART_SECONDS = 1
"""A process that keeps dying is started no more often than this."""
_POLL_SECONDS = 0.1

_logger = logging.getLogger("sapper.server.supervisor")  # Hosts filter their logs by this name.


def supervise(work: Callable[[], None], count: int, on_death: Callable[[int], None]) -> None:
    """Runs a picklable function in `count` processes, until SIGTERM or Ctrl+C."""
    signals: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: signals.append(number))
    started: dict[BaseProcess, float] = {}
    try:
        while not signals:
            while len(started) < count:
                started[_start(work)] = time.monotonic()
            time.sleep(_POLL_SECONDS)
            for child, since in list(started.items()):
                if not (signals or child.is_alive() or time.monotonic() < since + RESTART_SECONDS):
                    _logger.warning("Process %s ended with status %s", child.pid, child.exitcode)
                    assert child.pid is not None
                    on_death(child.pid)
                    del started[child]
    finally:
        _stop(list(started))


def _start(work: Callable[[], None]) -> BaseProcess:
    child = multiprocessing.get_context("spawn").Process(target=work)
    # Ctrl+C reaches the whole group. A child inherits this, and so ignores it while it loads.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        child.start()
    finally:
        signal.signal(signal.SIGINT, handler)
    return child


def _stop(children: list[BaseProcess]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.join(max(0, deadline - time.monotonic()))
        if child.is_alive():
            _logger.error("Process %s did not stop, and is killed", child.pid)
            child.kill()
            child.join()
