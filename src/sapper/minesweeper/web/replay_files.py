"""Exporting Minesweeper's replay and layout files."""

from functools import partial

from fastapi import APIRouter, Request, Response

from sapper.core.game import IllegalMoveError
from sapper.minesweeper.formats import mbf
from sapper.minesweeper.formats.export import to_evf
from sapper.minesweeper.formats.recording import ReplayError
from sapper.minesweeper.web.uploads import GAME
from sapper.rooms import replay
from sapper.server.context import hub_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.routes.replays import finished_log, player_name
from sapper.server.validation import BINARY, download
from sapper.store.queries import paths

router = APIRouter()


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
            "This game cannot be exported: {reason}.", "not_exportable", reason=str(error)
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
