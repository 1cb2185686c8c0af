"""Starts the server, or finds the one that already runs on the same database."""

import errno
import gc
import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from sapper.store.errors import StoreError

LOOPBACK, USUAL_PORT = "127.0.0.1", 7277
PATIENCE_SECONDS = 15


class LaunchError(Exception):
    """The server cannot start. The message says why."""


def launch(file: Path, host: str | None, port: int | None, *, open_browser: bool) -> None:
    """Serves until stopped."""
    # The system frees the lock when its holder dies, so a crash leaves nothing to clean up.
    lock, note = FileLock(f"{file}.lock", blocking=False), Path(f"{file}.address")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        running = _acquire_or_find(lock, note)
    except OSError as error:
        raise StoreError(f"Cannot open the database {file}: {error.strerror}.") from error
    if running is None:
        try:
            _serve(file, note, host or LOOPBACK, port, open_browser)
        finally:
            note.unlink(missing_ok=True)
            lock.release()
    elif host is None and port is None:
        print(f"Sapper is already running at {running}")
        if open_browser:
            webbrowser.open(running)
    else:
        raise LaunchError(
            f"Sapper already serves this database at {running}: stop it with Ctrl+C first."
        )


def _acquire_or_find(lock: FileLock, note: Path) -> str | None:
    """Takes the lock, or returns the address of the server that holds it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire()
            note.unlink(missing_ok=True)
            return None
        with suppress(FileNotFoundError):
            if address := note.read_text():
                return address
        time.sleep(0.05)  # The holder is still starting.
    raise LaunchError("Another Sapper is using this database, but does not say where it runs.")


def _serve(file: Path, note: Path, host: str, port: int | None, open_browser: bool) -> None:
    # Loading makes many lasting objects and no garbage. Sparing the collector from them speeds
    # the start, and shortens its pauses for as long as the server runs.
    gc.disable()
    import uvicorn

    from sapper.server import network
    from sapper.server.app import create_app
    from sapper.server.context import Site
    from sapper.server.messages import MAX_MESSAGE_BYTES
    from sapper.store.database import Database

    listener = _listen(host, port)
    site = Site(host, listener.getsockname()[1], os.environ.get("SAPPER_COMMAND", "sapper"))
    config = uvicorn.Config(
        create_app(Database(file), site),
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        # A sleeping phone leaves its socket open, and its friend should soon see that it is gone.
        ws_ping_interval=5,
        ws_ping_timeout=15,
        ws_per_message_deflate=False,
        proxy_headers=False,
        server_header=False,
        log_level="warning",
        timeout_graceful_shutdown=3,
    )
    config.load()
    gc.freeze()
    gc.enable()
    address = network.own_address(site)
    note.write_text(address)
    print(f"Sapper is running at {address}", flush=True)
    for shared in network.shared_addresses(site):
        print(f"Other devices reach it at {shared}", flush=True)
    print("Press Ctrl+C to stop. Your games are saved.", file=sys.stderr)
    if open_browser:  # In a thread, because some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, USUAL_PORT if port is None else port),
            family=family,
            backlog=2048,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if port is None and code in (errno.EADDRINUSE, errno.EACCES):
            return _listen(host, 0)
        cause = os.strerror(code).lower() if code and code > 0 else "no such host"
        raise LaunchError(f"Cannot listen on {host}, port {port or USUAL_PORT}: {cause}.") from None
    # Without this, the second of two quick messages waits 40 ms for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
