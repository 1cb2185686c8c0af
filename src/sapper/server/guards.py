"""Keeps other web sites out, and sets the headers that every answer carries."""

import ipaddress
import re
import socket
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")


class Guards:
    def __init__(self, app: ASGIApp, names: Iterable[str] = ()) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        own = ("localhost", machine, f"{machine.partition('.')[0]}.local")
        self._names = {*own, *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if objection := self._objection(host, headers.get("origin")):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(objection, 403)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_standing_headers(host))
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _objection(self, host: str, origin: str | None) -> str | None:
        match = _HOST.fullmatch(host)
        if not match or not self._is_ours(match["v6"] or match["name"]):
            return "Sapper does not answer to this host name. Use the address that it printed."
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return "Sapper takes no requests from other web sites."
        return None

    def _is_ours(self, name: str) -> bool:
        # A site can point its own name at this machine, but it cannot own a bare address.
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name.rstrip(".") in self._names
        return True


def _standing_headers(host: str) -> dict[str, str]:
    # Older Safaris do not count a socket as 'self'. The policy has no syntax for IPv6 addresses.
    sockets = "" if host.startswith("[") else f" ws://{host} wss://{host}"
    return {
        "Content-Security-Policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
            f"connect-src 'self'{sockets}; manifest-src 'self'; base-uri 'none'; "
            "form-action 'self'; frame-ancestors 'none'"
        ),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-cache",
    }
