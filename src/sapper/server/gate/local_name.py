"""This machine's `.local` name, which some Safaris need in order to open a WebSocket."""

import ipaddress
import socket
import subprocess
import sys
from contextlib import suppress

from starlette.requests import HTTPConnection

from sapper.server.context import site_of

HEADER = "Sapper-Local-Name"


def local_name() -> str:
    name = ""
    if sys.platform == "darwin":  # Its host name may come from the router, unlike its Bonjour name.
        command = ["/usr/sbin/scutil", "--get", "LocalHostName"]
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(command, text=True, timeout=1).strip()
    return f"{name or socket.gethostname().partition('.')[0]}.local".lower()


def could_use_local_name(request: HTTPConnection) -> bool:
    """Whether this is a device on the local network that asks for the server by IP address."""
    site = site_of(request)
    if site.public_url or not request.client:
        return False
    try:
        bound, asked, client = (
            ipaddress.ip_address(it or "")
            for it in (site.host, request.url.hostname, request.client.host)
        )
    except ValueError:
        return False
    client = getattr(client, "ipv4_mapped", None) or client
    return asked.is_private and client.is_private and not (bound.is_loopback or asked.is_loopback)
