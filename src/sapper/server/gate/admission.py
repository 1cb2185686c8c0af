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
from sapper.core.listing import UploadLimit
from sapper.server import errors
from sapper.server.context import COOKIE, hub_of
from sapper.server.gate import limits
from sapper.server.gate.throttle import ConcurrencyLimiter, FailureLimiter, RateLimiter, check
from sapper.workers.pool import CLIENT_KEY, ClientKey

LINGER_SECONDS = 1

_MESSAGE = UploadLimit(
    limits.MESSAGE_BYTES, f"A message can have at most {limits.MESSAGE_BYTES} bytes."
)
_FILES = {path: limit for game in GAMES.values() for path, limit in game.upload_limits.items()}


class Meters:
    """What everyone has used of each limit."""

    def __init__(self) -> None:
        self.messages = RateLimiter(limits.MESSAGES)
        self.requests = RateLimiter(limits.REQUESTS)
        self.new_games = RateLimiter(limits.NEW_GAMES)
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


def meters_of(connection: HTTPConnection) -> Meters:
    meters: Meters = connection.app.state.meters
    return meters


def client_key_of(connection: HTTPConnection) -> ClientKey:
    """Known from the cookie alone, so that a refusal costs the database nothing."""
    host = connection.client.host if connection.client else ""
    return ClientKey(guests.session_for(connection.cookies.get(COOKIE)), network_of(host))


def guesser_of(connection: HTTPConnection) -> str:
    """The address that a wrong password or code counts against. Here loopback counts too."""
    return client_key_of(connection).address or "loopback"


def network_of(host: str) -> str | None:
    """What counts as one address. None for this machine, whose users could stop it anyway."""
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
    """Counts a request and reads its body, so that no route meets a long or slow one."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        asker, meters = client_key_of(request), meters_of(request)
        with ExitStack() as held:
            try:
                if not scope["path"].startswith("/static/"):  # A page has dozens of these.
                    held.enter_context(meters.open_requests.hold(asker))
                    await meters.requests.keep(asker)
                if scope["path"] in _FILES:
                    held.enter_context(meters.uploads.hold(asker))
                unread = [{"type": "http.request", "body": await _read_body(request)}]
            except ClientDisconnect:
                return
            except HTTPException as refusal:
                held.close()
                await _refuse(request, refusal, send)
                return

            async def receive_again() -> Message:
                return unread.pop() if unread else await receive()

            held.callback(CLIENT_KEY.reset, CLIENT_KEY.set(asker))
            await self._app(scope, receive_again, send)


async def _read_body(request: Request) -> bytes:
    limit = _FILES.get(request.scope["path"], _MESSAGE)
    if int(request.headers.get("content-length", 0)) > limit.max_bytes:
        raise HTTPException(413, limit.refusal)
    body = bytearray()
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit.max_bytes:
                    raise HTTPException(413, limit.refusal)
    except TimeoutError:
        raise HTTPException(408, f"That took over {limits.BODY_SECONDS} seconds to send.") from None
    return bytes(body)


async def _refuse(request: Request, refusal: HTTPException, send: Send) -> None:
    status, headers = refusal.status_code, {**(refusal.headers or {}), "Connection": "close"}
    if request.method == "GET" and "Retry-After" in headers:
        headers["Refresh"] = headers["Retry-After"]  # An installed app has no button to reload.
    answer = (
        JSONResponse(errors.describe(refusal)[1], status, headers)
        if request.scope["path"].startswith("/api/")
        else PlainTextResponse(refusal.detail, status, headers)
    )
    await send({"type": "http.response.start", "status": status, "headers": answer.raw_headers})
    await send({"type": "http.response.body", "body": answer.body, "more_body": True})
    # Closing on a client that is still sending would reset the connection, and lose the answer.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await request.receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


def check_game_work(connection: HTTPConnection, asker: ClientKey) -> None:
    """A deal or a computer's move is never refused, so whatever would lead to more of them is."""
    busy = [it for it in hub_of(connection).workers.askers if it and it.playing]
    of_player = sum(it.player == asker.player for it in busy) if asker.player else 0
    of_address = sum(it.address == asker.address for it in busy) if asker.address else 0
    check(limits.GAME_WORK, of_player, of_address, len(busy))


async def _new_game(request: Request) -> None:
    check_game_work(request, asker := client_key_of(request))
    await meters_of(request).new_games.keep(asker)


async def _question(request: Request) -> AsyncIterator[None]:
    with meters_of(request).questions.hold(client_key_of(request)):
        yield


async def _password(request: Request) -> AsyncIterator[None]:
    meters, asker = meters_of(request), client_key_of(request)
    with meters.hashes.hold(asker):
        await meters.passwords.keep(asker)
        yield


NEW_GAME, QUESTION, PASSWORD = Depends(_new_game), Depends(_question), Depends(_password)
"""For a route's `dependencies`, if it makes a game, uses a worker, or hashes a password."""
