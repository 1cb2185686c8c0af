"""Says where a dropped file or a pasted text leads. Nothing is stored or fetched."""

from functools import partial

from fastapi import APIRouter, Request

from sapper.catalog import GAMES
from sapper.core.i18n import tr
from sapper.server import recognition
from sapper.server.bodies import Recognised
from sapper.server.context import hub_of, player_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.validation import FileBody
from sapper.store.queries import recent

RECENT_GAMES = 500

router = APIRouter()


@router.post("/api/recognise", dependencies=[WORKER_JOB])
async def recognise(
    request: Request, at: str = "", several: bool = False, data: FileBody = b""
) -> Recognised:
    """The body is a file or a text, and `at` is the path of the page that was given it.

    If the answer has a `route`, post its `body` there, or else the same bytes. Nothing is stored.
    With `several=1` and no body, the answer is for several files or a folder.
    """
    if several:
        found = next(filter(None, (game.several_files for game in GAMES.values())), None)
    else:
        found = await hub_of(request).workers.run(partial(recognition.recognise, data))
    return {
        "page": found.page if found else None,
        "route": found.route if found else None,
        "body": found.body if found else None,
        "question": tr(found.question) if found else None,
        "playing": found is not None and await _is_playing(request, at),
    }


async def _is_playing(request: Request, path: str) -> bool:
    game, _, room_id = path.strip("/").partition("/")
    listing, player = GAMES.get(game), player_of(request)
    if listing is None or player is None:
        return False
    query = partial(recent.latest, player=player, game=game, limit=RECENT_GAMES)
    return any(
        room.id == room_id and not room.finished and (room.moved or listing.seats > 1)
        for room in await hub_of(request).database.read(query)
    )
