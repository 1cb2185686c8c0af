"""The command that starts this server again, open to other devices."""

import os
import re
import shlex
import sys
from pathlib import Path

from sqlalchemy import URL

from sapper.server.network import is_loopback
from sapper.server.settings import DEFAULT_PORT, LOOPBACK, Settings
from sapper.store.location import locate, spell


def share_command(
    location: Path | URL, settings: Settings, port: int, *, open_browser: bool
) -> str:
    """`port` is the one in use. It is kept, so that the pages that are open find the server."""
    host = settings.host or LOOPBACK
    is_default_location = location == locate(None) and not os.environ.get("SAPPER_DATABASE")
    options = {
        "host": "::" if ":" in host else "0.0.0.0",
        "port": port if settings.port is not None or port != DEFAULT_PORT else None,
        "database": None if is_default_location else spell(location),
        "workers": settings.workers if settings.workers > 1 else None,
        "public-url": settings.public_url,
        "trust-proxy": ",".join(settings.proxies),
        "log-format": "json" if settings.json_logs else None,
        "metrics": settings.metrics and "{}:{}".format(*settings.metrics),
    }
    program = _program()
    if not is_loopback(host) or settings.public_url or settings.proxies:
        # Any player can read the command, so it names none of the host's paths and addresses.
        program = "sapper"
        for name in ("database", "trust-proxy", "metrics"):
            options[name] = options[name] and name.upper()
    words = [f"--{name} {quote(str(value))}" for name, value in options.items() if value]
    return " ".join([program, "serve", *words, *([] if open_browser else ["--no-open"])])


def quote(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # Double quotes are the only kind that both cmd and PowerShell read.
    return word if re.fullmatch(r"[\w./:\\-]+", word) else f'"{word}"'


def _program() -> str:
    if started_by := os.environ.get("SAPPER_COMMAND"):
        return started_by
    if sys.orig_argv[1:3] == ["-m", "sapper"]:
        return f"{quote(sys.orig_argv[0])} -m sapper"
    return "sapper"
