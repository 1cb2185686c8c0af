import resource
import socket
import sys
from contextlib import ExitStack

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from sapper.server.hosting import open_files
from sapper.server.hosting.listener import BoundedListener
from tests.support.client import Client
from tests.support.server import Server, eventually


def limited(soft, hard):
    setting = f"import resource as r, runpy; r.setrlimit(r.RLIMIT_NOFILE, ({soft}, {hard}))"
    return sys.executable, "-c", f"{setting}; runpy.run_module('sapper', run_name='__main__')"


def crowd(server, stack, count):
    players = [Client(server) for _ in range(count // 40 + 1)]
    rooms = [player.create("minesweeper") for player in players]
    for n in range(count):
        yield stack.enter_context(players[n // 40].join(rooms[n // 40]))


def test_a_server_that_starts_with_256_files_holds_300_players(tmp_path):
    with ExitStack() as stack:
        server = Server(tmp_path / "sapper.db", program=limited(256, 1000))
        stack.callback(server.kill)
        *_, last = crowd(server, stack, 300)
        assert last.play({"kind": "open", "square": [0, 0]})["type"] == "update"


def test_a_server_that_cannot_have_more_files_refuses_cleanly_and_plays_on(tmp_path, capfd):
    with ExitStack() as stack:
        server = Server(tmp_path / "sapper.db", program=limited(256, 256))
        stack.callback(server.kill)
        first, *_ = crowd(server, stack, open_files.websocket_capacity(256 - open_files.OWN_FILES))
        with pytest.raises(ConnectionClosed, match=r"4429.*The server has too many open games"):
            next(crowd(server, stack, 1))

        with ExitStack() as idle:
            address = "127.0.0.1", server.port
            *_, last = (idle.enter_context(socket.create_connection(address)) for _ in range(300))
            assert last.recv(1000).startswith(b"HTTP/1.1 503")
            assert psutil.Process(server.process.pid).num_fds() < 256 - 50
            assert first.play({"kind": "open", "square": [0, 0]})["type"] == "update"

        def is_open_again():
            try:
                return httpx.get(server.url, trust_env=False).status_code == 200
            except httpx.TransportError:
                return False

        eventually(is_open_again)
    log = capfd.readouterr().err
    assert log.count("Refusing connections") == 1
    assert "Traceback" not in log


@pytest.mark.parametrize(
    ("start", "cap", "expected"),
    [(256, 10_240, 10_240), (256, 61_440, 24_576), (256, 256, 256), (100_000, 200_000, 100_000)],
)
def test_the_limit_rises_under_a_cap_that_is_not_reported(monkeypatch, start, cap, expected):
    limits = [start, resource.RLIM_INFINITY]

    def set_as_macos_does(_, wanted):
        if wanted[0] > cap:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    assert open_files.connection_capacity() == expected - open_files.OWN_FILES
    assert limits == [expected, resource.RLIM_INFINITY]


def test_a_client_that_left_while_it_waited_is_passed_over(monkeypatch):
    def reset(_):
        raise ConnectionResetError

    with BoundedListener(socket.create_server(("127.0.0.1", 0)), 1) as listener:
        monkeypatch.setattr(socket.socket, "accept", reset)
        with pytest.raises(ConnectionAbortedError):
            listener.accept()
