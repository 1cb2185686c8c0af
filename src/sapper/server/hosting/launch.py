"""Starts the server, or finds the one that already runs on the same SQLite file."""

import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from sapper.server.settings import DEFAULT_PORT, LOOPBACK, LaunchError, Settings
from sapper.store.errors import StoreError

if TYPE_CHECKING:
    from sqlalchemy import URL

LOCK_TIMEOUT_SECONDS = 15

_logger = logging.getLogger("sapper.server.launch")  # Hosts filter their logs by this name.


def launch(location: "Path | URL", settings: Settings, *, open_browser: bool) -> None:
    """Serves until stopped."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Until the server sets its own handler.
    _silence_resource_tracker()
    if settings.workers > 1 and sys.platform == "win32":
        # On a listener that processes share there, `accept` can block the event loop.
        raise LaunchError("Windows cannot share a port between processes: use --workers 1.")
    if not isinstance(location, Path):
        _serve(location, settings, None, open_browser)
    elif settings.workers > 1:
        raise LaunchError(
            "SQLite cannot tell one process of another's moves: "
            "use --workers 1, or --database postgresql://HOST/NAME."
        )
    else:
        _serve_with_lock(location, settings, open_browser)


def _silence_resource_tracker() -> None:
    """After a kill -9 this helper process frees the workers' semaphores, and calls that a leak."""
    filters = os.environ.get("PYTHONWARNINGS"), "ignore:resource_tracker:UserWarning"
    os.environ["PYTHONWARNINGS"] = ",".join(filter(None, filters))


def _serve_with_lock(file: Path, settings: Settings, open_browser: bool) -> None:
    # The system frees the lock when its holder dies, so a crash leaves nothing to clean up.
    lock, address_file = FileLock(f"{file}.lock", blocking=False), Path(f"{file}.address")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        running = _acquire_or_find(lock, address_file)
    except OSError as error:
        raise StoreError(f"Cannot open the database {file}: {error.strerror}.") from error
    if running is None:
        try:
            _serve(file, settings, address_file, open_browser)
        finally:
            address_file.unlink(missing_ok=True)
            lock.release()
    elif settings == Settings():
        print(f"Sapper is already running at {running}")
        if open_browser:
            webbrowser.open(running)
    else:
        raise LaunchError(
            f"Sapper already serves this database at {running}: stop it with Ctrl+C first."
        )


def _acquire_or_find(lock: FileLock, address_file: Path) -> str | None:
    """Takes the lock, or returns the address of the server that holds it."""
    deadline = time.monotonic() + LOCK_TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire()
            address_file.unlink(missing_ok=True)
            return None
        with suppress(FileNotFoundError):
            if address := address_file.read_text():
                return address
        time.sleep(0.05)  # The holder is still starting.
    raise LaunchError("Another Sapper is using this database, but does not say where it runs.")


def _serve(
    location: "Path | URL", settings: Settings, address_file: Path | None, open_browser: bool
) -> None:
    # Imports make many lasting objects and no garbage. Collection is off until `serve` freezes
    # them, which speeds the start and shortens every later pause.
    gc.disable()
    from sapper.server import network
    from sapper.server.context import Site
    from sapper.server.hosting import serving, supervisor
    from sapper.server.hosting.share_command import share_command
    from sapper.server.monitoring import logs, metrics
    from sapper.store.database import Database

    logs.configure(as_json=settings.json_logs)
    host = settings.host or LOOPBACK
    listener = _listen(host, settings.port)
    port = listener.getsockname()[1]
    command = share_command(location, settings, port, open_browser=open_browser)
    site = Site(host, port, command, settings.public_url)
    address = network.own_address(site)
    banner = [f"Sapper is running at {address}"]
    banner += [f"Other devices reach it at {it}" for it in network.shared_addresses(site)]

    def announce() -> None:
        if address_file:
            address_file.write_text(address)
        print(*banner, sep="\n", flush=True)
        _logger.info("listening", extra={"fields": {"at": address, "workers": settings.workers}})
        if not settings.json_logs:
            print("Press Ctrl+C to stop. Your games are saved.", file=sys.stderr)
        if open_browser:  # In a thread, because some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with ExitStack() as stack:
        if settings.metrics:
            metrics_port = stack.enter_context(metrics.publishing(*settings.metrics))
            at = network.own_address(Site(settings.metrics[0], metrics_port))
            banner.append(f"Its metrics are at {at}metrics")
        if settings.workers == 1:
            serving.serve(location, site, settings, listener, announce)
        else:
            Database(location).close()  # Migrates, or fails, once before any child starts.
            gc.enable()
            announce()
            work = partial(serving.serve_as_child, location, site, settings, listener)
            supervisor.supervise(work, settings.workers, metrics.forget)


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, DEFAULT_PORT if port is None else port),
            family=family,
            backlog=2048,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded.
        code = getattr(error, "errno", None)
        if port is None and code in (errno.EADDRINUSE, errno.EACCES):
            return _listen(host, 0)
        raise LaunchError.of_listening(host, port or DEFAULT_PORT, error) from None
    # Without this, the second of two quick messages waits 40 ms for the first to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
