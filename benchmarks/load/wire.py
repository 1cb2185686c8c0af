"""The least of HTTP and WebSocket that a player needs.

The players share two cores with the server, and a client library would cost them about as much
for a message as the server spends on it.
"""

import asyncio
import json
from typing import Any

HOST = "127.0.0.1"
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
KEEP_SECONDS = 4
"""An idle HTTP connection is given up just before the server would close it."""
UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: c2FwcGVyLWxvYWQtdGVzdA==\r\n"
)


class RefusedError(Exception):
    """The server said no."""


class Socket(asyncio.Protocol):
    """Answers the server's pings by itself."""

    def __init__(self) -> None:
        self._unread = b""
        self._upgraded = False
        self._messages: asyncio.Queue[bytes | Exception] = asyncio.Queue()

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def connection_lost(self, _error: Exception | None) -> None:
        self._messages.put_nowait(ConnectionError("the socket was closed"))

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._upgraded and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            self._upgraded = True
            if not head.startswith(b"HTTP/1.1 101"):
                self._messages.put_nowait(RefusedError(head.splitlines()[0].decode()))
                return
            self._messages.put_nowait(b"")
        while self._upgraded and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            kind, payload, data = data[0] & 15, data[start:end], data[end:]
            if kind == PING:
                self.send(payload, PONG)
            elif kind == CLOSE:
                self.transport.close()
            elif kind == TEXT:
                self._messages.put_nowait(payload)
        self._unread = data

    def send(self, payload: bytes, kind: int = TEXT) -> None:
        """At most 125 bytes. A mask of zeros leaves them as they are."""
        if not self.transport.is_closing():
            self.transport.write(bytes((128 | kind, 128 | len(payload), 0, 0, 0, 0)) + payload)

    async def receive(self) -> bytes:
        if isinstance(message := await self._messages.get(), Exception):
            raise message
        return message

    def close(self) -> None:
        self.send((1000).to_bytes(2), CLOSE)
        self.transport.close()


class Browser:
    """One player's cookie, and the requests that carry it."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._cookie = ""
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter, asyncio.Handle]] = []

    async def post(self, path: str, body: bytes = b"") -> Any:
        if self._idle:
            reader, writer, closing = self._idle.pop()
            closing.cancel()
        else:
            reader, writer = await asyncio.open_connection(HOST, self._port)
        fields = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        try:
            writer.write(self._head("POST", path, fields) + body)
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            answer = await reader.readexactly(int(_field(head, "content-length")))
        except BaseException:
            writer.close()
            raise
        if not head.startswith("HTTP/1.1 2"):
            writer.close()
            raise RefusedError(f"{head[9:12]} {answer.decode()}")
        closing = asyncio.get_running_loop().call_later(KEEP_SECONDS, self._close_oldest)
        self._idle.append((reader, writer, closing))
        if cookie := _field(head, "set-cookie").partition(";")[0]:
            self._cookie = f"Cookie: {cookie}\r\n"
        return json.loads(answer)

    async def connect(self, path: str) -> Socket:
        _, socket = await asyncio.get_running_loop().create_connection(Socket, HOST, self._port)
        socket.transport.write(self._head("GET", path, UPGRADE))
        await socket.receive()  # Whatever is sent before the handshake ends would be lost.
        return socket

    def _head(self, method: str, path: str, fields: str) -> bytes:
        place = f"Host: {HOST}:{self._port}\r\nOrigin: http://{HOST}:{self._port}\r\n"
        return f"{method} {path} HTTP/1.1\r\n{place}{self._cookie}{fields}\r\n".encode()

    def _close_oldest(self) -> None:
        self._idle.pop(0)[1].close()


def _field(head: str, name: str) -> str:
    return head.partition(f"\n{name}: ")[2].partition("\r")[0]
