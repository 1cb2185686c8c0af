"""Counts for Prometheus. Until `start` is called, nothing is counted and nothing is loaded."""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from sapper.rooms.hub import Hub
from sapper.server.settings import LaunchError

FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
SAMPLE_SECONDS = 1
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class _Metrics:
    def __init__(self) -> None:
        from prometheus_client import Counter, Gauge, Histogram

        def gauge(name: str, description: str) -> Gauge:
            return Gauge(name, description, multiprocess_mode="livesum")

        self.requests = Counter("sapper_requests", "HTTP requests.", ["method", "route", "status"])
        self.request_seconds = Histogram(
            "sapper_request_seconds", "The time to answer a request.", ["route"], buckets=_BUCKETS
        )
        self.moves = Histogram(
            "sapper_move_seconds", "From a move's arrival until it is stored.", buckets=_BUCKETS
        )
        self.refusals = Counter("sapper_refusals", "Refused sockets and messages.", ["cause"])
        self.processes = gauge("sapper_processes", "Server processes.")
        self.sockets = gauge("sapper_sockets", "Open WebSockets.")
        self.rooms = gauge("sapper_rooms", "Rooms in memory.")
        self.jobs = gauge("sapper_worker_jobs", "Slow jobs that run or wait.")


_metrics: _Metrics | None = None


def start() -> None:
    global _metrics
    _metrics = _Metrics()
    _metrics.processes.set(1)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    if _metrics:
        _metrics.requests.labels(method, route, status).inc()
        _metrics.request_seconds.labels(route).observe(seconds)


def count_sockets(change: int) -> None:
    if _metrics:
        _metrics.sockets.inc(change)


def count_move(milliseconds: float) -> None:
    if _metrics:
        _metrics.moves.observe(milliseconds / 1000)


def count_refusal(error: Exception) -> None:
    if _metrics:
        _metrics.refusals.labels(type(error).__name__).inc()


async def sample(hub: Hub) -> None:
    while _metrics:
        _metrics.rooms.set(hub.rooms_in_memory)
        _metrics.jobs.set(len(hub.workers.client_keys))
        await asyncio.sleep(SAMPLE_SECONDS)


def forget(pid: int) -> None:
    """Drops a dead process's gauges. Its counts stay in the totals."""
    if FOLDER_VARIABLE in os.environ:
        from prometheus_client.multiprocess import mark_process_dead

        mark_process_dead(pid)  # type: ignore[no-untyped-call]


@contextmanager
def publishing(host: str, port: int) -> Iterator[int]:
    """Serves the sum over this process and its children, and gives the port.

    It is not the players' port, so a proxy cannot make it public by mistake.
    """
    with tempfile.TemporaryDirectory(prefix="sapper-metrics-") as folder:
        os.environ[FOLDER_VARIABLE] = folder  # The library reads this as it is imported.
        from prometheus_client import CollectorRegistry, start_http_server
        from prometheus_client.multiprocess import MultiProcessCollector

        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        try:
            server, _ = start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            raise LaunchError.of_listening(host, port, error) from None
        with server:
            try:
                yield server.server_port
            finally:
                server.shutdown()
