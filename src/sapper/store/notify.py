"""LISTEN and NOTIFY between processes, on connections and threads that no move waits for."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import psycopg
from sqlalchemy import URL, Connection, create_engine, func, select, text
from sqlalchemy.exc import DBAPIError

from sapper.store.database import TIMEOUT_SECONDS
from sapper.store.driver import failures
from sapper.store.errors import UnavailableError

CHANNEL = "sapper"
ITEMS_PER_NOTIFICATION = 250
"""A payload can have at most 8,000 bytes."""
RECONNECT_SECONDS = 0.25

Answer = TypeVar("Answer")


class Notifier:
    def __init__(self, url: URL, server: str) -> None:
        self._server = server
        self._engine = create_engine(
            url, isolation_level="AUTOCOMMIT", hide_parameters=True, pool_pre_ping=True
        )
        self._thread = ThreadPoolExecutor(1, "notifier")
        self._closed = threading.Event()

    async def run(self, work: Callable[[Connection], Answer]) -> Answer:
        """Runs work in the order asked. Each of its statements is committed alone."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.wrap_future(self._thread.submit(self._connected, work))
        except TimeoutError:
            raise UnavailableError("The database stopped answering.") from None

    def send(self, connection: Connection, items: Sequence[str]) -> None:
        for start in range(0, len(items), ITEMS_PER_NOTIFICATION):
            payload = " ".join([self._server, *items[start : start + ITEMS_PER_NOTIFICATION]])
            connection.execute(select(func.pg_notify(CHANNEL, payload)))

    def listen(self, receive: Callable[[list[str]], None], connected: Callable[[], None]) -> None:
        """Passes on what the other processes send. Whatever came before `connected` is lost."""
        call = asyncio.get_running_loop().call_soon_threadsafe

        def relay(connection: Connection) -> None:
            driver = connection.connection.driver_connection
            assert isinstance(driver, psycopg.Connection)
            try:
                connection.exec_driver_sql(f"LISTEN {CHANNEL}")
                call(connected)
                while not self._closed.is_set():
                    for notification in driver.notifies(timeout=1):
                        sender, _, items = notification.payload.partition(" ")
                        if sender != self._server:
                            call(receive, items.split())
            finally:
                connection.invalidate()  # In the pool, it would go on listening.

        def keep_listening() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                while not self._closed.is_set():
                    with suppress(UnavailableError, psycopg.Error):
                        self._connected(relay)
                    self._closed.wait(RECONNECT_SECONDS)

        threading.Thread(target=keep_listening, name="listener", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._thread.shutdown(cancel_futures=True)
        self._engine.dispose()

    def _connected(self, work: Callable[[Connection], Answer]) -> Answer:
        try:
            with self._engine.connect() as connection:
                return work(connection)
        except DBAPIError as error:
            raise UnavailableError(str(failures.for_players(error))) from error


def database_time_ns(connection: Connection) -> int:
    query = text("SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint")
    return int(connection.execute(query).scalar_one()) * 1000
