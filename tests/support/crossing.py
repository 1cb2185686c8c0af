"""The application in the test's own event loop, where a request can be held at any step."""

import asyncio
import json
from contextlib import asynccontextmanager
from contextvars import ContextVar
from unittest.mock import patch

import httpx

from sapper.rooms.log_writer import LogWriter
from sapper.server.app import create_app
from sapper.server.context import Site
from sapper.store.database import Database

PASSWORD = "correct horse"
_PAUSE = ContextVar("pause", default=None)


class InlineWorkers:
    """Works in this process, while `free` is set."""

    client_keys = ()

    def __init__(self):
        self.asked, self.free = asyncio.Event(), asyncio.Event()
        self.free.set()

    async def run(self, work):
        self.asked.set()
        await self.free.wait()
        return work()

    def close(self):
        pass


class Browser(httpx.AsyncClient):
    def __init__(self, app):
        super().__init__(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")
        self.app = app

    def copy(self):
        """With the cookies as they are now, and blind to later ones."""
        copy = Browser(self.app)
        copy.cookies.update(self.cookies)
        return copy

    def ask(self, action, **body):
        return self.post(f"/api/account/{action}", json=body)

    async def create(self, game="minesweeper", seats=None, **options):
        wish = {"game": game, "options": options, "seats": seats}
        return (await self.post("/api/games", json=wish)).raise_for_status().json()["id"]

    async def play(self, room, command=None):
        """The snapshot, or the answer to a command, or else the code that closed the socket."""
        inbox, outbox = asyncio.Queue(), asyncio.Queue()
        cookie = f"sapper={self.cookies.get('sapper')}".encode()
        scope = {
            "type": "websocket",
            "path": f"/api/games/{room}/socket",
            "query_string": b"",
            "headers": [(b"host", b"127.0.0.1"), (b"cookie", cookie)],
            "client": ("127.0.0.1", 1),
        }
        inbox.put_nowait({"type": "websocket.connect"})
        if command:
            text = json.dumps({"id": command["kind"], "command": command})
            inbox.put_nowait({"type": "websocket.receive", "text": text})
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.app(scope, inbox.get, outbox.put))
            while (message := await outbox.get())["type"] != "websocket.close":
                heard = json.loads(message.get("text", "{}"))
                if "id" in heard or (heard and not command):
                    break
            inbox.put_nowait({"type": "websocket.disconnect", "code": 1000})
        return message.get("code") or heard


@asynccontextmanager
async def running(place):
    app = create_app(database := Database(place), Site())
    app.state.hub.workers = InlineWorkers()
    database.read, database.write = _pausing(database.read), _pausing(database.write)
    app.state.session_watcher.catch_up = _unpaused(app.state.session_watcher.catch_up)
    async with app.router.lifespan_context(app):
        yield app


async def cross(step, request, change):
    """Holds `request` at its nth step while `change` runs, and gives the request's answer.

    A step is the moment before or after a use of the database. None if there are not so many.
    """
    held, released, steps = asyncio.Event(), asyncio.Event(), iter(range(1000))
    reload_seats = LogWriter.reload_seats

    async def pause():
        if not holding.done() and next(steps) == step:
            held.set()
            await released.wait()

    async def hold():
        _PAUSE.set(pause)
        return await request()

    async def reload_seats_or_release(writer):
        if writer._state.match.open_seat is not None:  # It may wait for the held request.
            released.set()
        await reload_seats(writer)

    holding = asyncio.create_task(hold())
    holding.add_done_callback(lambda _: held.set())
    await held.wait()
    if holding.done():
        holding.result()
        return None
    with patch.object(LogWriter, "reload_seats", reload_seats_or_release):
        (await change()).raise_for_status()
    released.set()
    return await holding


def _unpaused(catch_up):
    """A request that was held inside the roster's lock would keep the change waiting."""

    async def unpaused():
        before = _PAUSE.set(None)
        try:
            await catch_up()
        finally:
            _PAUSE.reset(before)

    return unpaused


def _pausing(use):
    async def paused(work):
        if pause := _PAUSE.get():
            await pause()
        answer = await use(work)
        if pause:
            await pause()
        return answer

    return paused
