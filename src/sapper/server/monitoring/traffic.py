"""Logs and counts each request and socket, by its route's pattern and never by its address."""

import logging
import time
from http import HTTPMethod

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sapper.server.monitoring import metrics

_logger = logging.getLogger("sapper.server.traffic")  # Hosts filter their logs by this name.


class Traffic:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.perf_counter(), 500

        async def send_and_record_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_record_status)
        finally:
            seconds = time.perf_counter() - began
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            metrics.count_request(method, _route(scope), status, seconds)
            _log("request", scope, seconds, method=method, status=status)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()
        metrics.count_sockets(+1)
        try:
            await self._app(scope, receive, send)
        finally:
            metrics.count_sockets(-1)
            _log("socket", scope, time.perf_counter() - began)


def _route(scope: Scope) -> str:
    if scope["path"].startswith("/static/"):
        return "/static"
    return getattr(scope.get("route"), "path", "other")


def _log(event: str, scope: Scope, seconds: float, **more: object) -> None:
    client, _ = scope.get("client") or (None, None)
    fields = {"route": _route(scope), **more, "ms": round(seconds * 1000, 1), "client": client}
    _logger.info(event, extra={"fields": fields})
