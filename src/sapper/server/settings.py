"""What the host chose on the command line, and the checks on it."""

import ipaddress
import os
import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 7277
_SCHEME_PORTS = {"http": 80, "https": 443}


class LaunchError(Exception):
    """The server cannot start. The message says why."""

    @classmethod
    def of_listening(cls, host: str, port: int, error: Exception) -> Self:
        code = getattr(error, "errno", None)
        cause = os.strerror(code).lower() if code and code > 0 else "no such host"
        return cls(f"Cannot listen on {host}, port {port}: {cause}.")


@dataclass(frozen=True, slots=True)
class Settings:
    host: str | None = None
    port: int | None = None
    workers: int = 1
    public_url: str | None = None
    proxies: tuple[str, ...] = ()
    """The networks whose forwarded headers count."""
    json_logs: bool = False
    metrics: tuple[str, int] | None = None
    """Where /metrics listens."""


def read_public_url(text: str) -> str:
    """The address as a browser would write it, with a closing slash."""
    # No error quotes the text, because it may hold a password.
    malformed = LaunchError("--public-url must be an address such as https://mines.example.org.")
    try:
        parts = urlsplit(text.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if ":" in host:
            host = f"[{ipaddress.IPv6Address(host)}]"
    except ValueError:
        raise malformed from None
    if parts.scheme not in _SCHEME_PORTS or not re.fullmatch(r"[a-z0-9._-]+|\[[0-9a-f:.]+\]", host):
        raise malformed
    if port == 0 or host in ("0.0.0.0", "[::]"):
        raise malformed
    if parts.username is not None:
        raise LaunchError("--public-url is shown to every player, so it takes no name or password.")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise LaunchError("--public-url must end after the host and port: Sapper serves from /.")
    suffix = "" if port in (None, _SCHEME_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{suffix}/"


def read_proxies(text: str) -> tuple[str, ...]:
    networks = []
    for word in text.replace(",", " ").split():
        try:
            network = ipaddress.ip_network(word, strict=False)
        except ValueError:
            raise LaunchError(
                f"--trust-proxy takes addresses such as 127.0.0.1 or 10.0.0.0/8, not {word!r}."
            ) from None
        networks.append(str(network))
        if network.version == 4:  # As a socket that listens on :: sees it.
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return tuple(networks)


def read_metrics_address(text: str) -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    if not re.fullmatch("[0-9]{1,5}", port) or int(port) > 65535:
        raise LaunchError("--metrics takes a port or HOST:PORT, such as 9277 or 10.0.0.5:9277.")
    return host.strip("[]") or LOOPBACK, int(port)
