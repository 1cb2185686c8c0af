"""Applies the limits: to every request on its way in, and to the routes that cost more."""

import asyncio
import ipaddress
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress
from dataclasses import replace

from fastapi import Depends
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sapper.accounts import guests
from sapper.catalog import GAMES
from sapper.core.i18n import tr, trn
from sapper.core.listing import UploadLimit
from sapper.server import errors
from sapper.server.context import COOKIE, hub_of
from sapper.server.gate import limits
from sapper.server.gate.throttle import (
    ConcurrencyLimiter,
    FailureLimiter,
    RateLimiter,
    check_concurrency,
)
from sapper.workers.pool import CLIENT_KEY, ClientKey

LINGER_SECONDS = 1

_JSON_LIMIT = UploadLimit(
    limits.MESSAGE_BYTES,
    lambda: trn(
        "A message can have at most {count} byte.",
        "A message can have at most {count} bytes.",
        limits.MESSAGE_BYTES,
    ),
)
_UPLOAD_LIMITS = {
    path: limit for game in GAMES.values() for path, limit in game.upload_limits.items()
}
_UPLOAD_LIMITS["/api/recognise"] = UploadLimit(
    limits.RECOGNISED_BYTES,
    lambda: tr(
        "A file to recognise can have at most {size} MiB.",
        size=limits.RECOGNISED_BYTES // limits.MIB,
    ),
)


class Limiters:
    """One limiter for each limit."""

    def __init__(self) -> None:
        self.messages = RateLimiter(limits.MESSAGES)
        self.requests = RateLimiter(limits.REQUESTS)
        self.new_games = RateLimiter(limits.NEW_GAMES)
        self.imports = RateLimiter(limits.IMPORTS)
        self.passwords = RateLimiter(limits.PASSWORDS)
        self.sockets = ConcurrencyLimiter(limits.SOCKETS)
        self.open_requests = ConcurrencyLimiter(limits.OPEN_REQUESTS)
        self.uploads = ConcurrencyLimiter(limits.UPLOADS)
        self.questions = ConcurrencyLimiter(limits.QUESTIONS)
        self.hashes = ConcurrencyLimiter(limits.HASHES)
        self.codes = FailureLimiter(limits.WRONG_CODES)

    def limit_sockets(self, most: int) -> None:
        """Before serving, for a system that cannot hold as many as `SOCKETS` allows."""
        self.sockets = ConcurrencyLimiter(
            replace(limits.SOCKETS, overall=min(most, limits.SOCKETS.overall))
        )


def limiters_of(connection: HTTPConnection) -> Limiters:
    limiters: Limiters = connection.app.state.limiters
    return limiters


def client_key_of(connection: HTTPConnection) -> ClientKey:
    """Needs only the cookie and the address, so that a refusal costs the database nothing."""
    host = connection.client.host if connection.client else ""
    return ClientKey(guests.session_for(connection.cookies.get(COOKIE)), network_of(host))


def address_key_of(connection: HTTPConnection) -> str:
    """The address that a wrong password or code counts against. Here loopback counts too."""
    return client_key_of(connection).address or "loopback"


def network_of(host: str) -> str | None:
    """The key for per-address limits. None for loopback, which is exempt."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return None
    # One household has a whole /64 to choose from.
    return str(address if address.version == 4 else ipaddress.IPv6Address(int(address) >> 64 << 64))


class Admission:
    """Middleware that applies the request limits, and reads the body within its size and time."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        client, limiters = client_key_of(request), limiters_of(request)
        with ExitStack() as held:
            try:
                if not scope["path"].startswith("/static/"):  # A page has dozens of these.
                    held.enter_context(limiters.open_requests.hold(client))
                    await limiters.requests.throttle(client)
                if scope["path"] in _UPLOAD_LIMITS:
                    held.enter_context(limiters.uploads.hold(client))
                unread = [{"type": "http.request", "body": await _read_body(request)}]
            except ClientDisconnect:
                return
            except HTTPException as refusal:
                held.close()
                await _refuse(request, refusal, send)
                return

            async def replay_body() -> Message:
                return unread.pop() if unread else await receive()

            held.callback(CLIENT_KEY.reset, CLIENT_KEY.set(client))
            await self._app(scope, replay_body, send)


async def _read_body(request: Request) -> bytes:
    limit = _UPLOAD_LIMITS.get(request.scope["path"], _JSON_LIMIT)
    if int(request.headers.get("content-length", 0)) > limit.max_bytes:
        raise HTTPException(413, limit.refusal())
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit.max_bytes:
                    raise HTTPException(413, limit.refusal())
    except TimeoutError:
        late = trn(
            "That took over {count} second to send.",
            "That took over {count} seconds to send.",
            limits.BODY_SECONDS,
        )
        raise HTTPException(408, late) from None
    return bytes(body)


async def _refuse(request: Request, refusal: HTTPException, send: Send) -> None:
    status, headers = refusal.status_code, {**(refusal.headers or {}), "Connection": "close"}
    if request.method == "GET" and "Retry-After" in headers:
        headers["Refresh"] = headers["Retry-After"]  # An installed app has no button to reload.
    body = errors.describe(refusal)[1]
    answer = (
        JSONResponse(body, status, headers)
        if request.scope["path"].startswith("/api/")
        else PlainTextResponse(body["error"], status, headers)
    )
    await send({"type": "http.response.start", "status": status, "headers": answer.raw_headers})
    await send({"type": "http.response.body", "body": answer.body, "more_body": True})
    # Closing on a client that is still sending would reset the connection, and lose the answer.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await request.receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


def check_game_work(connection: HTTPConnection, client: ClientKey) -> None:
    """Refuses a client with too many deals and bot moves queued, since those always run."""
    busy = [it for it in hub_of(connection).workers.client_keys if it and it.playing]
    of_player = sum(it.player == client.player for it in busy) if client.player else 0
    of_address = sum(it.address == client.address for it in busy) if client.address else 0
    check_concurrency(limits.GAME_WORK, of_player, of_address, len(busy))


async def admit_new_game(connection: HTTPConnection) -> None:
    check_game_work(connection, client := client_key_of(connection))
    await limiters_of(connection).new_games.throttle(client)


async def admit_imports(request: Request, files: int) -> None:
    await limiters_of(request).imports.throttle(client_key_of(request), files)


async def _worker_job(request: Request) -> AsyncIterator[None]:
    with limiters_of(request).questions.hold(client_key_of(request)):
        yield


async def _password(request: Request) -> AsyncIterator[None]:
    limiters, client = limiters_of(request), client_key_of(request)
    with limiters.hashes.hold(client):
        await limiters.passwords.throttle(client)
        yield


NEW_GAME, WORKER_JOB, PASSWORD = Depends(admit_new_game), Depends(_worker_job), Depends(_password)
"""For a route's `dependencies`, if it makes a game, uses a worker, or hashes a password."""
