"""A page's WebSocket to a race. It takes only pings, and pushes the whole race on each change."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from sapper.core.codec import MalformedError, read_object, to_text
from sapper.minesweeper.web.race.ticker import Ticker, Watcher, visit
from sapper.rooms.clock import now_ms
from sapper.server.context import caller_of, player_of, session_watcher_of
from sapper.server.gate import limits
from sapper.server.gate.admission import client_key_of, limiters_of
from sapper.server.socket import TRY_AGAIN, admit, close, closing_on_errors

NOT_A_PING = 1008, "A race's socket takes only pings."

router = APIRouter()


@router.websocket("/api/races/{race_id}/socket")
async def watch(websocket: WebSocket, race_id: str) -> None:
    async with (
        closing_on_errors(websocket),
        admit(websocket, client_key_of(websocket)),
        visit(websocket, race_id) as ticker,
    ):
        connection, watcher = _Connection(websocket), session_watcher_of(websocket)
        with watcher.watching(caller_of(websocket), race_id, connection.disconnect):
            await connection.serve(ticker)


class _Connection:
    """A newer message replaces an unsent one of its kind, so a slow reader costs no memory."""

    def __init__(self, websocket: WebSocket) -> None:
        self._websocket = websocket
        self._unsent: dict[str, str] = {}
        self._has_news = asyncio.Event()
        self._close_frame: tuple[int, str] | None = None

    async def serve(self, ticker: Ticker) -> None:
        watcher = Watcher(player_of(self._websocket), partial(self._send, "race"), self.disconnect)
        ticker.push({watcher})
        ticker.watchers.add(watcher)
        try:
            async with asyncio.TaskGroup() as tasks:
                writing = tasks.create_task(self._write_messages())
                await self._answer_pings()
                writing.cancel()
        finally:
            ticker.watchers.remove(watcher)

    def disconnect(self, code: int = TRY_AGAIN, reason: str = "") -> None:
        self._close_frame = self._close_frame or (code, reason)
        self._has_news.set()

    def _send(self, kind: str, text: str) -> None:
        self._unsent[kind] = text
        self._has_news.set()

    async def _write_messages(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that the page has gone.
            while not self._close_frame:
                if self._unsent:
                    await self._websocket.send_text(self._unsent.pop(next(iter(self._unsent))))
                else:
                    self._has_news.clear()
                    await self._has_news.wait()
            await close(self._websocket, *self._close_frame)

    async def _answer_pings(self) -> None:
        limiter, client = limiters_of(self._websocket).messages, client_key_of(self._websocket)
        while (message := await self._websocket.receive())["type"] == "websocket.receive":
            text = message.get("text") or message.get("bytes") or ""
            await asyncio.sleep(limiter.reserve(client, 1 + len(text) // limits.KIB))
            if _is_ping(text):
                self._send("pong", to_text({"type": "pong", "now_ms": now_ms()}))
            else:
                self.disconnect(*NOT_A_PING)


def _is_ping(text: str | bytes) -> bool:
    try:
        return read_object(text) == {"type": "ping"}
    except MalformedError:
        return False
