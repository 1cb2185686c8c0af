"""Opens the puzzle in progress, the daily puzzle, or the puzzle with a given game ID."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Request, Response

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.room_log import Occupant
from sapper.puzzles import events, rules
from sapper.puzzles.puzzle import PuzzleError
from sapper.server.bodies import RoomLink, room_link
from sapper.server.context import hub_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, WORKER_JOB
from sapper.server.validation import JsonBody
from sapper.store.errors import NoSuchRoomError
from sapper.store.queries import recent

LISTING = GAMES["puzzles"]
RECENT_PUZZLES = 500

router = APIRouter(prefix="/api/puzzles")


@dataclass(frozen=True, slots=True)
class LoadRequest:
    game_id: str


@router.post("/current", dependencies=[NEW_GAME])
async def current(
    request: Request, response: Response, options: JsonBody[events.Options]
) -> RoomLink:
    """The puzzle in progress, or else a new one with these options."""
    player = ensure_player(request, response)
    for age, room in enumerate(await _latest(request, player)):
        # An untouched puzzle was passed over if another came after it.
        if not room.finished and (room.moved or age == 0):
            with suppress(NoSuchRoomError):  # Its history may have just been deleted.
                return await _link_to(request, room)
    return room_link(await hub_of(request).create(LISTING, options, [Occupant(player)]))


@router.post("/daily", dependencies=[NEW_GAME])
async def daily(request: Request, response: Response, body: JsonBody[events.Daily]) -> RoomLink:
    """The asker's copy of that day's puzzle."""
    order = rules.start_daily(body)
    player = ensure_player(request, response)
    for room in await _latest(request, player):
        if (room.first_event["puzzle"], room.first_event["day"]) == (order.puzzle, order.day):
            with suppress(NoSuchRoomError):
                return await _link_to(request, room)
    return room_link(await hub_of(request).create_from(LISTING, [order], [Occupant(player)]))


@router.post("/load", status_code=201, dependencies=[NEW_GAME, WORKER_JOB])
async def load(request: Request, response: Response, body: JsonBody[LoadRequest]) -> RoomLink:
    """Takes a Light Up ID or save file, a puzz.link address or a grid, with one solution."""
    hub = hub_of(request)
    try:
        start = await hub.workers.run(partial(rules.start_loaded, body.game_id))
    except PuzzleError as error:
        raise MalformedError(str(error)) from None
    seats = [Occupant(ensure_player(request, response))]
    return room_link(await hub.create_from(LISTING, start, seats))


async def _latest(request: Request, player: str) -> list[recent.Recent]:
    query = partial(recent.latest, player=player, game=LISTING.name, limit=RECENT_PUZZLES)
    return await hub_of(request).database.read(query)


async def _link_to(request: Request, found: recent.Recent) -> RoomLink:
    async with hub_of(request).visit(found.id) as room:
        return room_link(room)
