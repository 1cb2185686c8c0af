"""The web application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pkgutil import resolve_name

from fastapi import Depends, FastAPI
from starlette.middleware.gzip import GZipMiddleware

from sapper import __version__
from sapper.accounts import deletion
from sapper.catalog import GAMES
from sapper.rooms import watched
from sapper.rooms.backfill import backfill
from sapper.rooms.hub import Hub
from sapper.server import errors, socket, static_files
from sapper.server.context import Site, identify
from sapper.server.gate.admission import Admission, Limiters
from sapper.server.gate.guards import Guards
from sapper.server.language import ChooseLanguage
from sapper.server.monitoring import metrics
from sapper.server.monitoring.health import Health
from sapper.server.routes import (
    account,
    advice,
    friends,
    games,
    health,
    library,
    openapi,
    pages,
    recognise,
    records,
    replays,
    translations,
)
from sapper.server.session_watcher import SessionWatcher
from sapper.server.validation import RawBodies
from sapper.store.database import Database
from sapper.workers.pool import Workers
from sapper.workers.warm_up import warm_up


def create_app(database: Database, site: Site) -> FastAPI:
    """The application, which closes the database when it stops."""
    hub = Hub(database, Workers())
    session_watcher = SessionWatcher(hub)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await hub.start()
        await backfill(hub)
        tasks = [asyncio.create_task(warm_up(hub.workers))]
        await session_watcher.catch_up()
        loops = session_watcher.follow(), metrics.sample(hub), deletion.resume_forever(database)
        tasks += map(asyncio.create_task, (*loops, watched.expire_forever(database)))
        yield
        for task in tasks:
            task.cancel()
        hub.close()
        hub.workers.close()
        database.close()

    app = FastAPI(
        title="Sapper",
        version=__version__,
        description=openapi.DESCRIPTION,
        openapi_url=None,  # Our own route serves it. Swagger's page would need a foreign script.
        lifespan=lifespan,
        dependencies=[Depends(identify)],
    )
    app.state.hub, app.state.site, app.state.session_watcher = hub, site, session_watcher
    app.state.limiters, app.state.health = Limiters(), Health(database)
    app.add_middleware(errors.FailurePage)
    app.add_middleware(RawBodies)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Admission)
    app.add_middleware(Guards, names=[site.host], public_url=site.public_url)
    app.add_middleware(ChooseLanguage)
    for error_class in errors.HANDLED:
        app.add_exception_handler(error_class, errors.handle)
    for address, folder in static_files.FOLDERS.items():
        app.mount(address, static_files.CachedFiles(folder))
    app.include_router(socket.router)
    app.include_router(translations.router)
    # The games' own routes come first, since a shared one such as /{game}/{room_id} fits them too.
    for listing in GAMES.values():
        if listing.routes:
            app.include_router(resolve_name(listing.routes))
    for module in (
        health,
        openapi,
        account,
        replays,
        games,
        friends,
        advice,
        library,
        recognise,
        records,
        pages,
    ):
        app.include_router(module.router)
    return app
