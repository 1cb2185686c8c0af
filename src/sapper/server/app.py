"""The web application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pkgutil import resolve_name

from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from sapper.accounts import deletion
from sapper.accounts.accounts import AccountError
from sapper.accounts.sessions import SessionEndedError
from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.game import IllegalMoveError
from sapper.rooms.backfill import backfill
from sapper.rooms.hub import Hub
from sapper.server import socket, static_files
from sapper.server.context import HEALTH, Site, identify
from sapper.server.gate.admission import Admission, Meters
from sapper.server.gate.guards import Guards
from sapper.server.monitoring import metrics
from sapper.server.monitoring.health import Health
from sapper.server.render import render
from sapper.server.routes import account, advice, friends, games, health, pages, records, replays
from sapper.server.session_watcher import SessionWatcher
from sapper.store.database import Database
from sapper.store.errors import NoSuchRoomError, StoreError
from sapper.workers.pool import Workers
from sapper.workers.warm_up import warm_up

_STATUS: dict[type[Exception], int] = {
    MalformedError: 400,
    NoSuchRoomError: 404,
    IllegalMoveError: 409,
    AccountError: 409,
    SessionEndedError: 429,
    StoreError: 503,
}


def create_app(database: Database, site: Site) -> FastAPI:
    """The application, which closes the database when it stops."""
    hub = Hub(database, Workers())
    roster = SessionWatcher(hub)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await hub.start()
        await backfill(hub)
        warming = asyncio.create_task(warm_up(hub.workers))
        await roster.catch_up()
        following = asyncio.create_task(roster.follow())
        sampling = asyncio.create_task(metrics.sample(hub))
        deleting = asyncio.create_task(deletion.resume_forever(database))
        yield
        deleting.cancel()
        sampling.cancel()
        following.cancel()
        warming.cancel()
        hub.close()
        hub.workers.close()
        database.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None, dependencies=[Depends(identify)])
    app.state.hub, app.state.site, app.state.roster = hub, site, roster
    app.state.meters, app.state.health = Meters(), Health(database)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Admission)
    app.add_middleware(Guards, names=[site.host], public_url=site.public_url)
    for failure in (*_STATUS, HTTPException):
        app.add_exception_handler(failure, _explain)
    for address, folder in static_files.FOLDERS.items():
        app.mount(address, static_files.CachedFiles(folder))
    app.include_router(socket.router)
    # The games' own routes come first, since a shared one such as /{game}/{room_id} fits them too.
    for listing in GAMES.values():
        if listing.routes:
            app.include_router(resolve_name(listing.routes))
    for module in (health, account, replays, games, friends, advice, records, pages):
        app.include_router(module.router)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.status_code
        reason = "There is nothing at this address." if status == 404 else error.detail
    else:
        status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
        reason = str(error)
    wants_json = "application/json" in request.headers.get("accept", "")
    if wants_json or request.url.path.startswith(("/api/", HEALTH)):
        answer: Response = JSONResponse({"error": reason}, status)
    else:
        answer = render(request, "error.html", {"reason": reason, "status": status}, status)
    answer.headers.update(getattr(error, "headers", None) or {})
    if isinstance(error, SessionEndedError):  # A page then asks again, with its new cookie.
        answer.headers["Retry-After"] = "1"
    return answer
