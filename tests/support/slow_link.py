"""A TCP proxy in front of a test's own server, which delays, loses or cuts what passes."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class SlowLink:
    def __init__(self, server_port: int, round_trip_ms: float) -> None:
        self.url = ""
        self.loses_answers = False
        """While true, the server hears everything, and nothing that it sends arrives."""
        self._server_port, self._one_way = server_port, round_trip_ms / 2000
        self._writers: set[asyncio.StreamWriter] = set()
        self._listening, self._stopped = threading.Event(), asyncio.Event()

    @contextmanager
    def running(self) -> Iterator["SlowLink"]:
        thread = threading.Thread(target=lambda: asyncio.run(self._serve()))
        thread.start()
        self._listening.wait()
        try:
            yield self
        finally:
            self._loop.call_soon_threadsafe(self._stopped.set)
            thread.join()

    def cut(self) -> None:
        """Breaks every open connection. New ones work, and lose nothing."""
        self._loop.call_soon_threadsafe(self._cut)

    def _cut(self) -> None:
        for writer in self._writers:
            writer.transport.abort()
        self.loses_answers = False

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        self._listening.set()
        await self._stopped.wait()
        listener.close()
        self._cut()

    async def _relay(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        self._writers.add(to_page)
        with suppress(asyncio.CancelledError):  # Python 3.11 logs a cancelled handler as an error.
            await asyncio.sleep(2 * self._one_way)  # TCP's handshake.
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            self._writers.add(to_server)
            await asyncio.gather(
                self._carry(from_page, to_server, is_answer=False),
                self._carry(from_server, to_page, is_answer=True),
            )

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, is_answer: bool
    ) -> None:
        def deliver(data: bytes) -> None:
            if not writer.is_closing():
                writer.write(data)

        with suppress(OSError):
            while data := await reader.read(65536):
                if not (is_answer and self.loses_answers):
                    self._loop.call_later(self._one_way, deliver, data)
        await asyncio.sleep(self._one_way)
        writer.close()
