"""Watching a finished game again, whatever its kind."""

from dataclasses import asdict
from functools import partial
from gzip import GzipFile
from io import BytesIO

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from sapper.accounts import accounts
from sapper.core.codec import MalformedError
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr, trn
from sapper.core.room_log import Entry
from sapper.rooms import replay
from sapper.rooms.clock import now_ms
from sapper.rooms.messages import Replay
from sapper.rooms.room import Room
from sapper.server.bodies import PointerSamples, SamplesKept
from sapper.server.context import hub_of, player_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.gate.limits import BATCH_SAMPLES, PATH_SAMPLES
from sapper.server.render import page, render
from sapper.server.validation import JsonBody, documented
from sapper.store.queries import paths

MAX_SAMPLE_AGE_MS = 60_000
"""A sample further than this from the server's time is dropped, so an old path cannot change."""
MAX_COORDINATE = 1000
CHUNK_BYTES = 2**18

router = APIRouter()


async def finished_log(
    request: Request, room_id: str, game: str | None = None
) -> tuple[Room, list[Entry]]:
    """A room and its log, but only once nothing more can be played in it."""
    hub = hub_of(request)
    async with hub.visit(room_id, game) as room:
        _require_finished(room, player_of(request))
    return room, await hub.read_log(room_id)


async def player_name(request: Request, room: Room) -> str | None:
    """Who played a solo game: the name that they have now, or else the one given to the seat."""
    who = room.match.seats[0]
    if who.player is None:
        return None
    account = await hub_of(request).database.read(partial(accounts.of_player, player=who.player))
    return account.name or who.name


@router.get(
    "/api/games/{room_id}/replay", dependencies=[WORKER_JOB], response_model=documented(Replay)
)
async def replay_data(request: Request, room_id: str, changes: str = "0") -> Response:
    """With `changes=1`, an event of a game for two holds only what it changed in the table."""
    hub, player = hub_of(request), player_of(request)
    room, entries = await finished_log(request, room_id)
    facts = {
        "seats": [{"name": who.name, "computer": who.computer} for who in room.match.seats],
        "yours": room.seats_of(player),
        "result": room.result and asdict(room.result),
        "open_seat": room.match.open_seat,
        "path": await hub.database.read(partial(paths.read, room=room_id)),
    }
    pack = partial(replay.packed_replay, changes=changes == "1")
    work = partial(pack, room.header.game, entries, room.viewpoint(player), facts)
    packed = await hub.workers.run(work)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return Response(packed, media_type="application/json", headers=headers)
    # Starlette reads a plain iterator in a thread, so the unpacking does not hold up the loop.
    chunks = iter(partial(GzipFile(fileobj=BytesIO(packed)).read, CHUNK_BYTES), b"")
    return StreamingResponse(chunks, media_type="application/json")


@router.post("/api/games/{room_id}/path")
async def add_to_path(
    request: Request, room_id: str, body: JsonBody[PointerSamples]
) -> SamplesKept:
    """Stores a solo player's pointer path. The middle of the first square is 0.5, 0.5.

    Places are kept to a hundredth. Samples over a minute from the server's time are dropped.
    """
    if len(body.samples) > BATCH_SAMPLES:
        raise MalformedError(
            trn(
                "A batch can have at most {count} sample.",
                "A batch can have at most {count} samples.",
                BATCH_SAMPLES,
            )
        )
    if any(max(abs(x), abs(y)) > MAX_COORDINATE for _, x, y in body.samples):
        raise MalformedError(
            trn(
                "A sample must lie within {count} square of the board's corner.",
                "A sample must lie within {count} squares of the board's corner.",
                MAX_COORDINATE,
            )
        )
    hub = hub_of(request)
    async with hub.visit(room_id) as room:
        if room.listing.seats > 1:
            raise MalformedError(tr("{game} keeps no pointer's path.", game=tr(room.listing.title)))
        if not room.seats_of(player_of(request)):
            raise IllegalMoveError(
                "Only the player of this game can add to its pointer's path.", "path_not_player"
            )
    now = now_ms()
    fresh = [sample for sample in body.samples if abs(sample[0] - now) <= MAX_SAMPLE_AGE_MS]
    if not await hub.database.write(
        partial(paths.offer, room=room_id, samples=fresh, most=PATH_SAMPLES)
    ):
        raise IllegalMoveError(
            "A game's path can have at most {most} samples.", "path_full", most=PATH_SAMPLES
        )
    return {"kept": len(fresh)}


@page(router, "/{game}/{room_id}/replay")
async def replay_page(request: Request, game: str, room_id: str) -> Response:
    async with hub_of(request).visit(room_id, game) as room:
        _require_finished(room, player_of(request))
    values = {"game": room.listing, "room_id": room_id, "end": room.view(player_of(request))}
    if room.listing.seats == 1:
        values["played_by"] = await player_name(request, room)
    return render(request, f"{game}/replay.html", values)


def _require_finished(room: Room, player: str | None) -> None:
    room.require_whole_board(player)
    if room.result is None:
        raise IllegalMoveError(
            "This game can still be played on. Its replay opens once it is over for good.",
            "replay_not_over",
        )
