"""Checks each request's Host and Origin, and adds the security headers to every response."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sapper.core.i18n import tr
from sapper.server.context import HEALTH
from sapper.server.gate import local_name

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_SUBRESOURCE_POLICY = "default-src 'none'; frame-ancestors 'none'"
"""Scripts and styles run under their page's policy. Repeating it would add a tenth to the page."""


class Guards:
    def __init__(
        self, app: ASGIApp, names: Iterable[str] = (), public_url: str | None = None
    ) -> None:
        self._app = app
        machine = socket.gethostname().lower()
        self._local_name = local_name.local_name()
        own = ("localhost", machine, f"{machine.partition('.')[0]}.local", self._local_name)
        self._names = {*own, *(name.lower() for name in names)}
        self._public = urlsplit(public_url) if public_url else None
        if self._public and self._public.hostname:
            self._names.add(self._public.hostname.rstrip("."))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if refusal := self._refusal(host, headers.get("origin")):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await PlainTextResponse(refusal, 403)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                hosts = [host, self._public.netloc] if self._public else [host]
                answer = MutableHeaders(scope=message)
                answer.update(_security_headers(hosts))
                if answer.get("content-type", "").startswith(("text/javascript", "text/css")):
                    answer["Content-Security-Policy"] = _SUBRESOURCE_POLICY
                answer.setdefault("Cache-Control", "no-cache")  # A route may be stricter.
                if scope["path"] == HEALTH and self._offers_local_name(scope):
                    answer[local_name.HEADER] = self._local_name
                if scope["scheme"] == "https" or self._origins(host) == {f"https://{host}"}:
                    message["headers"] = [
                        _with_secure_flag(*header) for header in message["headers"]
                    ]
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _offers_local_name(self, scope: Scope) -> bool:
        is_valid = _HOST.fullmatch(self._local_name)
        return bool(is_valid) and local_name.could_use_local_name(HTTPConnection(scope))

    def _refusal(self, host: str, origin: str | None) -> str | None:
        match = _HOST.fullmatch(host)
        if not match or not self._is_allowed_host(match["v6"] or match["name"]):
            return tr("Sapper does not answer to this host name. Use the address that it printed.")
        if origin is not None and origin.lower() not in self._origins(host):
            return tr("Sapper takes no requests from other web sites.")
        return None

    def _origins(self, host: str) -> set[str]:
        """The origins that are allowed for a request with this Host."""
        direct = {f"http://{host}", f"https://{host}"}
        if not self._public:
            return direct
        # A proxy may pass on a Host of its own.
        public = {f"{self._public.scheme}://{self._public.netloc}"}
        return public if host == self._public.netloc else public | direct

    def _is_allowed_host(self, name: str) -> bool:
        # DNS rebinding needs a name, so any IP address is allowed.
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name.rstrip(".") in self._names
        return True


def _with_secure_flag(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    return name, value + b"; Secure" if name == b"set-cookie" else value


def _security_headers(hosts: list[str]) -> dict[str, str]:
    # Older Safaris do not count a socket as 'self'. The policy has no syntax for IPv6 addresses.
    sockets = "".join(f" ws://{it} wss://{it}" for it in dict.fromkeys(hosts) if "[" not in it)
    return {
        "Content-Security-Policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
            f"connect-src 'self'{sockets}; manifest-src 'self'; base-uri 'none'; "
            "form-action 'self'; frame-ancestors 'none'"
        ),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
    }
