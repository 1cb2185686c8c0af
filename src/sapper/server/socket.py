"""A page's WebSocket to one room. docs/protocol.md describes the messages."""

import asyncio
import json
import logging
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from sapper.codec import MalformedError, parse
from sapper.game import IllegalMoveError, Json
from sapper.rooms.audience import Visitor
from sapper.rooms.hub import NoSuchRoomError
from sapper.rooms.room import Request, Room, now_ms
from sapper.server.context import caller_of, hub_of, player_of, roster_of
from sapper.server.messages import Envelope, read_object
from sapper.store.errors import StoreError

BACKLOG = 512
"""Messages that may wait in each direction."""
NO_SUCH_GAME, TRY_AGAIN = 4404, 1013

router = APIRouter()
_logger = logging.getLogger(__name__)


@router.websocket("/api/games/{room_id}/socket")
async def play(websocket: WebSocket, room_id: str) -> None:
    await websocket.accept()
    try:
        async with hub_of(websocket).visit(room_id) as room:
            line = _Line(websocket, room)
            with roster_of(websocket).watching(caller_of(websocket), room_id, line.hang_up):
                await line.serve()
    except NoSuchRoomError as error:
        await websocket.close(NO_SUCH_GAME, str(error))
    except StoreError as error:
        _logger.error("%s", error)
        await websocket.close(TRY_AGAIN, "The game could not be read.")


class _Line:
    def __init__(self, websocket: WebSocket, room: Room) -> None:
        self._websocket = websocket
        self._room = room
        self._visitor = Visitor(player_of(websocket), self._send)
        self._inbox: asyncio.Queue[tuple[str | bytes, int] | None] = asyncio.Queue(BACKLOG)
        self._outbox: asyncio.Queue[Json | None] = asyncio.Queue(BACKLOG)
        self._overflowed = self._hung_up = False

    async def serve(self) -> None:
        self._room.enter(self._visitor)
        try:
            async with asyncio.TaskGroup() as tasks:
                talking = tasks.create_task(self._talk())
                tasks.create_task(self._obey())
                await self._listen()
                talking.cancel()
        finally:
            self._room.leave(self._visitor)

    def hang_up(self) -> None:
        """Obeys no more. The page comes back as whoever its cookie is by then, and resends."""
        self._hung_up = True
        with suppress(asyncio.QueueFull):
            self._outbox.put_nowait(None)

    def _send(self, message: Json) -> None:
        # A page that has fallen this far behind is cut off, and gets a snapshot when it returns.
        self._overflowed = self._overflowed or self._outbox.full()
        if not self._overflowed:
            self._outbox.put_nowait(message)

    async def _talk(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that the page has gone.
            while not self._overflowed:
                message = await self._outbox.get()
                if self._hung_up:
                    break
                await self._websocket.send_text(json.dumps(message, separators=(",", ":")))
            await self._websocket.close(TRY_AGAIN)

    async def _listen(self) -> None:
        # Apart from `_obey`, so that a click is timed on arrival and not after the one before it.
        while (message := await self._websocket.receive())["type"] == "websocket.receive":
            await self._inbox.put((message.get("text") or message.get("bytes") or "", now_ms()))
        await self._inbox.put(None)

    async def _obey(self) -> None:
        while arrival := await self._inbox.get():
            if not self._hung_up:
                await self._answer(*arrival)

    async def _answer(self, text: str | bytes, at_ms: int) -> None:
        data: Json = {}
        try:
            data = read_object(text)
            if data == {"type": "ping"}:
                self._send({"type": "pong", "now_ms": now_ms()})
                return
            envelope = parse(Envelope, data)
            command = self._room.read_command(envelope.command)
            request = Request(envelope.id, command, envelope.turn, at_ms)
            if not await self._room.submit(self._room.seats_of(self._visitor.player), request):
                self._send({"type": "repeat", "id": envelope.id})
        except (MalformedError, IllegalMoveError, StoreError) as error:
            quoted = data["id"][:64] if isinstance(data.get("id"), str) else None
            self._send({"type": "refused", "id": quoted, "reason": str(error)})
