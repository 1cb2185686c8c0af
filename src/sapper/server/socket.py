"""A page's WebSocket to one room at a time. docs/programmers/protocol.md has the messages."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from sapper.core.codec import MalformedError, parse, read_object, to_text
from sapper.core.game import IllegalMoveError, Json
from sapper.rooms.audience import Visitor
from sapper.rooms.clock import now_ms
from sapper.rooms.listed import keep_listed
from sapper.rooms.messages import Refused, ServerMessage
from sapper.rooms.request import Request, check_id
from sapper.rooms.room import Room
from sapper.server import errors, next_game
from sapper.server.bodies import room_link
from sapper.server.context import caller_of, hub_of, player_of, session_watcher_of
from sapper.server.errors import LimitError
from sapper.server.gate import limits
from sapper.server.gate.admission import check_game_work, client_key_of, limiters_of
from sapper.server.monitoring import metrics
from sapper.store.errors import NoSuchRoomError, StoreError, UnavailableError
from sapper.workers.pool import CLIENT_KEY, ClientKey

NO_SUCH_GAME, NOT_STARTED, TOO_MUCH, TRY_AGAIN = 4404, 4409, 4429, 1013
MATCH_ENDINGS = ("resign", "claim_win")
"""A game at its limit of moves still takes these, and its listing's `ending_commands`."""

router = APIRouter()
_logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Envelope:
    """A command on a socket."""

    id: str
    command: dict[str, Any]
    turn: int | None = None

    def __post_init__(self) -> None:
        check_id(self.id)


@router.websocket("/api/games/{room_id}/socket")
async def play(websocket: WebSocket, room_id: str) -> None:
    client = replace(client_key_of(websocket), playing=True)
    CLIENT_KEY.set(client)
    async with closing_on_errors(websocket), admit(websocket, client), AsyncExitStack() as visit:
        room = await visit.enter_async_context(hub_of(websocket).visit(room_id))
        connection = _Connection(websocket, room, visit, client)
        watcher = session_watcher_of(websocket)
        with watcher.watching(caller_of(websocket), room_id, connection.disconnect):
            await connection.serve()


@asynccontextmanager
async def admit(websocket: WebSocket, client: ClientKey) -> AsyncIterator[None]:
    """Accepts a socket, and counts it against the limits while it is open."""
    limiters = limiters_of(websocket)
    await websocket.accept()
    with limiters.sockets.hold(client):
        if client.playing:
            check_game_work(websocket, client)
        await limiters.requests.throttle(client)
        yield


@asynccontextmanager
async def closing_on_errors(websocket: WebSocket) -> AsyncIterator[None]:
    """Closes an accepted socket with the code that tells its page whether to try again."""
    try:
        yield
    except NoSuchRoomError as error:
        await close(websocket, NO_SUCH_GAME, str(error))
    except LimitError as error:
        metrics.count_refusal(error)
        await close(websocket, TOO_MUCH, error.detail)
    except StoreError as error:
        _logger.error("%s", error)
        await close(websocket, TRY_AGAIN, "The game could not be read.")


async def close(websocket: WebSocket, code: int, reason: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that the page has gone.
        await websocket.close(code, reason)


class _Connection:
    def __init__(
        self, websocket: WebSocket, room: Room, visit: AsyncExitStack, client: ClientKey
    ) -> None:
        """`visit` keeps the current room in memory."""
        self._websocket = websocket
        self._room, self._visit = room, visit
        self._client, self._rate_limiter = client, limiters_of(websocket).messages
        self._visitor = Visitor(player_of(websocket), self._send)
        self._inbox: asyncio.Queue[tuple[str | bytes, int] | None] = asyncio.Queue()
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._inbox_bytes = self._outbox_bytes = self._excess = 0
        self._inbox_shrank = asyncio.Event()
        self._close_frame: tuple[int, str] | None = None

    async def serve(self) -> None:
        database = hub_of(self._websocket).database
        self._room.enter(self._visitor)
        try:
            async with asyncio.TaskGroup() as tasks:
                writing = tasks.create_task(self._write_messages())
                listing = tasks.create_task(keep_listed(database, self._room, self._visitor.player))
                tasks.create_task(self._handle_messages())
                await self._read_messages()
                writing.cancel()
                listing.cancel()
        finally:
            self._room.leave(self._visitor)

    def disconnect(self, code: int = TRY_AGAIN, reason: str = "") -> None:
        """Takes no more commands. The page reconnects with its current cookie, and resends."""
        if self._room.room_state.deleted:
            code, reason = NO_SUCH_GAME, str(NoSuchRoomError())
        while not self._outbox.empty():
            self._outbox.get_nowait()
        self._close_after_outbox(code, reason)

    def _close_after_outbox(self, code: int, reason: str) -> None:
        self._close_frame = self._close_frame or (code, reason)
        self._outbox.put_nowait("")

    def _send(self, message: ServerMessage) -> None:
        if self._close_frame:
            return
        if self._outbox_bytes >= limits.OUTBOX_BYTES:  # It gets a snapshot when it returns.
            self.disconnect(TRY_AGAIN, "This page fell too far behind.")
            return
        text = to_text(message)
        self._outbox_bytes += len(text)
        self._outbox.put_nowait(text)

    async def _write_messages(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # Both mean that the page has gone.
            while text := await self._outbox.get():
                self._outbox_bytes -= len(text)
                await self._websocket.send_text(text)
        if self._close_frame:
            await close(self._websocket, *self._close_frame)

    async def _read_messages(self) -> None:
        # A task of its own, so that a click is timed on arrival and not after the one before it.
        while (message := await self._websocket.receive())["type"] == "websocket.receive":
            text = message.get("text") or message.get("bytes") or ""
            self._inbox_bytes += len(text)
            self._inbox.put_nowait((text, now_ms()))
            while self._inbox_is_full():  # Not reading makes the sender wait.
                self._inbox_shrank.clear()
                await self._inbox_shrank.wait()
        self._inbox.put_nowait(None)

    def _inbox_is_full(self) -> bool:
        return (
            self._inbox.qsize() >= limits.INBOX_MESSAGES or self._inbox_bytes >= limits.INBOX_BYTES
        )

    async def _handle_messages(self) -> None:
        while arrival := await self._inbox.get():
            self._inbox_bytes -= len(arrival[0])
            self._inbox_shrank.set()
            if not self._close_frame:
                await self._throttle(len(arrival[0]))
            if not self._close_frame:
                await self._answer(*arrival)

    async def _throttle(self, size: int) -> None:
        wait = self._rate_limiter.reserve(self._client, cost := 1 + size // limits.KIB)
        if self._inbox.empty():  # A client that waits for each answer is not flooding.
            self._excess = 0
        elif wait:
            self._excess += cost
        if self._excess > limits.FLOOD_MESSAGES:
            self.disconnect(TOO_MUCH, limits.MESSAGES.refusal)
        elif wait or not self._inbox.empty():  # Even with no wait, other sockets get a turn.
            await asyncio.sleep(wait)

    async def _answer(self, text: str | bytes, at_ms: int) -> None:
        data: Json = {}
        try:
            data = read_object(text)
            if data == {"type": "ping"}:
                self._send({"type": "pong", "now_ms": now_ms()})
                return
            if data.get("type") in next_game.TYPES:
                await self._start_next_game(data)
                return
            envelope = parse(Envelope, data)
            command = self._room.room_state.read_command(envelope.command)
            endings = MATCH_ENDINGS + self._room.listing.ending_commands
            if self._room.seq >= limits.GAME_MOVES and envelope.command["kind"] not in endings:
                raise IllegalMoveError(
                    "A game can have at most {most:,} moves. Start a new one.",
                    "too_many_moves",
                    most=limits.GAME_MOVES,
                )
            request = Request(envelope.id, command, envelope.turn, at_ms)
            seats = await self._room.seats_held(self._visitor.player)
            if await self._room.submit(seats, request):
                metrics.count_move(now_ms() - at_ms)
            else:
                self._send({"type": "repeat", "id": envelope.id})
        except NoSuchRoomError:
            self.disconnect()
        except UnavailableError:  # The page resends, and learns then whether the move was stored.
            self.disconnect(TRY_AGAIN, "The database is out of reach.")
        except (MalformedError, IllegalMoveError, StoreError) as error:
            metrics.count_refusal(error)
            self._send(_refused(data, error))

    async def _start_next_game(self, data: Json) -> None:
        """A refusal closes the socket, or the commands behind it would reach the old game."""
        try:
            wanted = parse(next_game.NextGame, data)
            room = await next_game.create(self._websocket, self._room, wanted)
            async with AsyncExitStack() as visit:
                room = await visit.enter_async_context(
                    hub_of(self._websocket).visit(room.header.id)
                )
                self._room.leave(self._visitor)
                await self._visit.aclose()
                self._room = room
                self._visit.push_async_exit(visit.pop_all())
        except errors.HANDLED as error:
            metrics.count_refusal(error)
            self._send(_refused(data, error))
            self._close_after_outbox(NOT_STARTED, "The next game was not started.")
            return
        session_watcher_of(self._websocket).move(self.disconnect, room.header.id)
        self._send({"type": "started", "id": wanted.id, "game": room_link(room)})
        room.enter(self._visitor)


def _refused(message: Json, error: Exception) -> Refused:
    answer = errors.describe(error)[1]
    return {
        "type": "refused",
        "id": message["id"][:64] if isinstance(message.get("id"), str) else None,
        "reason": answer["error"],
        "code": answer["code"],
        "arguments": answer["arguments"],
    }
