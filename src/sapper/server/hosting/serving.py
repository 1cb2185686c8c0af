"""One server process, from loading the application to a clean stop."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import uvicorn
from sqlalchemy import URL

from sapper.server.app import create_app
from sapper.server.context import Site
from sapper.server.gate.limits import MESSAGE_BYTES, STALL_SECONDS
from sapper.server.hosting import open_files
from sapper.server.hosting.listener import BoundedListener
from sapper.server.hosting.supervisor import STOP_SECONDS
from sapper.server.hosting.websocket_protocol import BoundedSocket
from sapper.server.monitoring import logs, metrics
from sapper.server.monitoring.traffic import Traffic
from sapper.server.settings import Settings
from sapper.store.database import Database
from sapper.store.errors import StoreError

_logger = logging.getLogger("sapper.server.serving")  # Hosts filter their logs by this name.


def serve(
    location: Path | URL,
    site: Site,
    settings: Settings,
    listener: socket.socket,
    announce: Callable[[], None],
) -> None:
    """Returns after SIGTERM or Ctrl+C, once the moves that had arrived are stored."""
    capacity = open_files.connection_capacity()
    listener = BoundedListener(listener, capacity)
    server = uvicorn.Server(_configure(Database(location), site, settings, capacity))
    if sys.platform == "linux":  # Drops a connection whose other end leaves an answer unread.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_SECONDS * 1000)
    gc.freeze()
    # A full collection stops every game for 100 ms or more on a crowded server, so make it rare.
    gc.set_threshold(5000, 2, 100)
    gc.enable()
    # Uvicorn raises the signal again when it has stopped, which would change the exit status.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    announce()
    try:
        server.run([listener])
    finally:
        # Python would wait for their work, which nobody needs: a room resumes from its log.
        for worker in multiprocessing.active_children():
            worker.kill()
    _logger.info("stopped")


def serve_as_child(
    location: Path | URL, site: Site, settings: Settings, listener: socket.socket
) -> None:
    logs.configure(as_json=settings.json_logs)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        serve(location, site, settings, listener, lambda: _logger.info("started"))
    except StoreError as error:
        _logger.error("%s", error)
        sys.exit(1)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    signal.raise_signal(signal.SIGTERM)
    time.sleep(STOP_SECONDS)
    os._exit(1)


def _configure(database: Database, site: Site, settings: Settings, capacity: int) -> uvicorn.Config:
    app = create_app(database, site)
    app.state.limiters.limit_sockets(open_files.websocket_capacity(capacity))
    if settings.metrics:
        metrics.start()
    config = uvicorn.Config(
        Traffic(app) if settings.metrics or settings.json_logs else app,
        # Uvloop, if it happens to be installed, lets hardly anyone connect to a busy server.
        # Windows' usual loop closes the listener after one aborted connection (CPython 93821).
        loop="asyncio:SelectorEventLoop",
        http="h11",
        ws=BoundedSocket,
        ws_max_size=MESSAGE_BYTES,
        # A sleeping phone leaves its socket open, and its friend should soon see that it is gone.
        ws_ping_interval=5,
        ws_ping_timeout=15,
        ws_per_message_deflate=False,
        proxy_headers=bool(settings.proxies),
        forwarded_allow_ips=list(settings.proxies),
        server_header=False,
        log_config=None,
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=3,
    )
    config.load()
    return config
