"""Bounds what uvicorn holds for a socket, beneath the application's own queues.

Uvicorn has no public interface for this, so pyproject.toml caps its version. Before raising the
cap, compare the methods below with the new version's, and run tests/server/.
"""

import asyncio

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from sapper.server.gate import limits
from sapper.server.socket import TOO_MUCH

SLICE_BYTES = 8 * limits.KIB
FRAMES_IN_A_READ = 6000
"""A read has at most 256 KiB, and a command at least 44 bytes."""


class BoundedSocket(WebSocketsSansIOProtocol):
    _stall_timer: asyncio.TimerHandle | None = None
    _frames_read = 0
    _got_message = False

    def data_received(self, data: bytes) -> None:
        self._frames_read = len(self.frames)  # The parts of a message that never ends add up.
        for start in range(0, len(data), SLICE_BYTES):
            if self.transport.is_closing():
                return
            super().data_received(data[start : start + SLICE_BYTES])
            if max(self._frames_read, len(self.frames)) > FRAMES_IN_A_READ and not self.close_sent:
                self.conn.fail(TOO_MUCH, limits.MESSAGES.refusal)
                self.transport.write(b"".join(self.conn.data_to_send()))
                self.close_sent = True
                self.transport.close()

    def handle_ping(self) -> None:
        self._frames_read += 1
        # Pongs are written whether or not the other end reads.
        if self.transport.get_write_buffer_size() > 2 * limits.OUTBOX_BYTES:
            self.transport.abort()
        elif not self.transport.is_closing():
            super().handle_ping()

    def send_receive_event_to_app(self) -> None:
        self._frames_read += 1
        # As bytes, its size is known, and broken UTF-8 is one more malformed message.
        self.curr_msg_data_type = "bytes"
        self._got_message = True
        # Uvicorn would stop reading after every message, which costs two system calls.
        if self.queue.empty() and not self.read_paused:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False
        else:
            super().send_receive_event_to_app()

    def send_keepalive_ping(self) -> None:
        if self._got_message:  # A message proves the connection alive, so no ping is needed.
            self._got_message = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def pause_writing(self) -> None:
        super().pause_writing()
        # Merely closing would wait for ever to send what is buffered.
        self._stall_timer = self.loop.call_later(limits.STALL_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall_timer:
            self._stall_timer.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._stall_timer:
            self._stall_timer.cancel()
