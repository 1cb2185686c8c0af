"""The request for a daily game."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Request, Response

from sapper.minesweeper.web.daily import attempts, boards, days
from sapper.server.bodies import RoomLink
from sapper.server.context import hub_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, WORKER_JOB
from sapper.server.validation import JsonBody

router = APIRouter()


@dataclass(frozen=True, slots=True)
class DailyRequest:
    level: str
    day: str | None = None
    """A past day as YYYY-MM-DD, to play unranked. Without it, today."""


@router.post("/api/minesweeper/daily", status_code=201, dependencies=[NEW_GAME, WORKER_JOB])
async def daily_game(
    request: Request, response: Response, body: JsonBody[DailyRequest]
) -> RoomLink:
    """The player's one game on a daily board. The first request starts its clock.

    If they have deleted that game, the answer is 409 with the code `attempt_used`.
    """
    level, day = days.parse_level(body.level), days.parse_day(body.day, days.today())
    hub, player = hub_of(request), ensure_player(request, response)
    daily = await boards.find_or_deal(hub, day, level)
    room = await hub.database.write(partial(attempts.find_or_start, player=player, daily=daily))
    return {"id": room, "address": f"/{days.GAME}/{room}"}
