"""Uploading and exporting Minesweeper's replay and layout files."""

from functools import partial

from fastapi import APIRouter, Request, Response

from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.codec import MalformedError
from sapper.core.game import IllegalMoveError
from sapper.core.room_log import Occupant
from sapper.minesweeper.formats import mbf
from sapper.minesweeper.formats.export import to_evf
from sapper.minesweeper.formats.recording import MAX_BYTES, ReplayError
from sapper.minesweeper.formats.replay import describe, game_on, reader_for
from sapper.minesweeper.messages import Upload
from sapper.minesweeper.web.uploads import GAME, prepare, store
from sapper.rooms import replay
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, WORKER_JOB
from sapper.server.render import page, render
from sapper.server.routes.replays import finished_log, player_name
from sapper.server.validation import BINARY, FileBody, download
from sapper.solver.layout import Layout
from sapper.store.queries import paths

router = APIRouter()


@page(router, "/replays")
async def upload_page(request: Request) -> Response:
    response = render(request, "minesweeper/replays.html", {"most": MAX_BYTES})
    ensure_player(request, response)
    return response


@router.post("/api/replays", dependencies=[NEW_GAME, WORKER_JOB])
async def upload(
    request: Request, response: Response, name: str = "", data: FileBody = b""
) -> Upload:
    """The body is one replay or layout file, and `name` is the file's name."""
    hub = hub_of(request)
    try:
        reader_for(data, name)  # Refuses an unknown format without waiting for a worker.
        found, content = await hub.workers.run(partial(prepare, data, now_ms()))
    except ReplayError as error:
        raise MalformedError(error.sentence) from None
    player = ensure_player(request, response)
    if isinstance(content, Layout):
        start = game_on(content, chance.new_secret())
        room = await hub.create_from(GAMES[GAME], start, [Occupant(player)])
        room_id, address, new = room.header.id, room.address, True
    else:
        room_id, new = await hub.database.write(partial(store, game=content, player=player))
        address = f"/{GAME}/{room_id}/replay"
    return {**found, "id": room_id, "address": address, "new": new, "summary": describe(found)}


@router.get("/minesweeper/{room_id}/export.evf", dependencies=[WORKER_JOB], **download(BINARY))
async def export_game(request: Request, room_id: str) -> Response:
    hub = hub_of(request)
    room, entries = await finished_log(request, room_id, GAME)
    path = await hub.database.read(partial(paths.read, room=room_id))
    write = partial(to_evf, path=path, name=await player_name(request, room) or "")
    try:
        data = await hub.workers.run(partial(replay.study, GAME, entries, write))
    except ReplayError as error:
        raise IllegalMoveError(
            error.about("This game cannot be exported"), "not_exportable"
        ) from None
    return _attachment(data, f"sapper-{room_id}.evf")


@router.get("/minesweeper/{room_id}/export.mbf", **download(BINARY))
async def export_layout(request: Request, room_id: str) -> Response:
    room, _ = await finished_log(request, room_id, GAME)
    if room.state.layout is None:
        raise IllegalMoveError("No mines were laid in this game, so it has no layout.", "no_layout")
    return _attachment(mbf.write(room.state.layout), f"sapper-{room_id}.mbf")


def _attachment(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, media_type="application/octet-stream", headers=headers)
