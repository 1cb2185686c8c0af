"""A listening socket that turns connections away before the process runs out of files."""

import logging
import socket
import time
from contextlib import suppress
from typing import Any

WARN_EVERY_SECONDS = 60

_FULL = b"The server has too many connections at once. Wait a moment."
_REFUSAL = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 3\r\nRefresh: 3\r\n"
    b"Content-Type: text/plain\r\nContent-Length: %d\r\n\r\n%s" % (len(_FULL), _FULL)
)

_logger = logging.getLogger("sapper.server.serving")


class BoundedListener(socket.socket):
    """Takes over a listening socket. It needs the selector event loop, which calls `accept`."""

    def __init__(self, listener: socket.socket, capacity: int) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())
        self._capacity = capacity
        self._connections: set[int] = set()
        self._warn_at = 0.0

    def accept(self) -> tuple[socket.socket, Any]:
        # The loop ignores a ConnectionAbortedError, and logs a traceback for most others.
        try:
            connection, address = super().accept()
        except ConnectionResetError:  # How Windows reports a client that left while it waited.
            raise ConnectionAbortedError from None
        if len(self._connections) >= self._capacity:
            self._refuse(connection)
            raise ConnectionAbortedError
        return _CountedConnection(connection, self._connections), address

    def _refuse(self, connection: socket.socket) -> None:
        with connection, suppress(OSError):
            connection.setblocking(False)
            with suppress(BlockingIOError):  # Closing over an unread request would reset it.
                connection.recv(65_536)
            connection.send(_REFUSAL)
        if time.monotonic() >= self._warn_at:
            self._warn_at = time.monotonic() + WARN_EVERY_SECONDS
            _logger.warning("Refusing connections: this system allows %s at once.", self._capacity)


class _CountedConnection(socket.socket):
    """Its descriptor is in `counted` until it is closed."""

    def __init__(self, accepted: socket.socket, counted: set[int]) -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        self._counted = counted
        counted.add(self.fileno())

    def close(self) -> None:
        self._counted.discard(self.fileno())
        super().close()
