"""What a server's processes and its database have used."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from sqlalchemy import text

from tests.support.postgres import Postgres
from tests.support.server import Server, connected


@dataclass(frozen=True)
class Usage:
    """Seconds: on the wall, and of processor time."""

    wall: float
    server: float
    postgres: float
    players: float

    def __sub__(self, earlier: "Usage") -> "Usage":
        return Usage(*(vars(self)[name] - spent for name, spent in vars(earlier).items()))


class Meter:
    def __init__(self, server: Server, postgres: Postgres | None) -> None:
        self._server = server
        self._postmaster = None
        if postgres:
            self._postmaster = int((postgres.folder / "data/postmaster.pid").read_text().split()[0])

    def usage(self) -> Usage:
        postgres = _processor_seconds(self._postmaster) if self._postmaster else 0
        server = _processor_seconds(self._server.process.pid)
        return Usage(time.perf_counter(), server, postgres, time.process_time())

    def memory(self) -> int:
        """Of all the server's processes. Where the system can tell, shared pages count once."""
        uses = [process.memory_full_info() for process in _family(self._server.process.pid)]
        return sum(getattr(use, "pss", use.rss) for use in uses)

    def stored_bytes(self) -> int:
        query = "SELECT pg_database_size(current_database())"
        if isinstance(self._server.database, Path):
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        with connected(self._server.database) as connection:
            return int(connection.scalar(text(query)))


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]


def _processor_seconds(pid: int) -> float:
    seconds = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            spent = process.cpu_times()
            seconds += spent.user + spent.system + spent.children_user + spent.children_system
    return seconds
