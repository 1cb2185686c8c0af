"""A watcher who stops reading is let go, and the player does not notice."""

import socket
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import uvicorn

from sapper.server.app import create_app
from sapper.server.context import Site
from sapper.server.gate import limits
from sapper.server.hosting.websocket_protocol import BoundedSocket
from sapper.store.database import Database
from tests.support.client import Client
from tests.support.server import eventually
from tests.support.wire import flag, raw, upgrade

MOVES = 800


@pytest.fixture
def narrow(tmp_path, monkeypatch):
    """A server whose system buffers little, and never drops a connection by itself."""
    monkeypatch.setenv("SAPPER_WARM_UP", "0")
    app = create_app(Database(tmp_path / "sapper.db"), Site())
    options = {"loop": "asyncio", "ws": BoundedSocket, "ws_ping_interval": None, "log_config": None}
    server = uvicorn.Server(uvicorn.Config(app, **options))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16 * limits.KIB)
        (thread := threading.Thread(target=server.run, args=[[listener]], daemon=True)).start()
        host, port = listener.getsockname()
        yield SimpleNamespace(url=f"http://{host}:{port}", port=port, state=server.server_state)
        server.should_exit = True
        thread.join(30)


@contextmanager
def left_behind(server):
    """A watcher's connection, with more waiting for it than the server's transport takes."""
    player = Client(server)
    room = player.create("minesweeper")
    with raw(server, upgrade(room), buffer=16 * limits.KIB) as watcher, player.join(room) as line:
        assert b" 101 " in watcher.recv(100)
        for number in range(MOVES):
            assert line.play(flag(number))["type"] == "update"
        yield watcher


def test_a_full_outbox_is_thrown_away(narrow, monkeypatch):
    monkeypatch.setattr(limits, "OUTBOX_BYTES", 8 * limits.KIB)
    with left_behind(narrow) as watcher:
        heard = b""
        while not heard.endswith(b"This page fell too far behind."):
            more = watcher.recv(limits.MIB)
            assert more
            heard += more
    assert heard.count(b'"update"') < MOVES


def test_a_stalled_socket_is_dropped(narrow, monkeypatch):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.2)
    with left_behind(narrow):
        eventually(lambda: len(narrow.state.connections) == 1)
