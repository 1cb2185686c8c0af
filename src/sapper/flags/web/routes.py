"""The route behind "Find the better move" in a review of Flags."""

from dataclasses import dataclass
from functools import partial
from typing import cast

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from sapper.flags import coach, trial
from sapper.flags.messages import TriedMove
from sapper.flags.observation import Observation
from sapper.flags.position import Move
from sapper.server.context import hub_of, player_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.validation import JsonBody, documented

router = APIRouter(prefix="/api/games/{room_id}/review")


@dataclass(frozen=True, slots=True)
class TryRequest:
    step: int
    row: int
    col: int
    bomb: bool = False


async def _reviewed_game(request: Request, room_id: str) -> Observation:
    async with hub_of(request).visit(room_id, "flags") as room:
        game = cast("Observation", room.observation(player_of(request)))
    coach.ADVICE["review"].admit(game)
    return game


@router.post("/try", dependencies=[WORKER_JOB], response_model=documented(TriedMove))
async def try_move(request: Request, room_id: str, body: JsonBody[TryRequest]) -> JSONResponse:
    move = Move(body.row, body.col, body.bomb)
    position = trial.position_for(await _reviewed_game(request, room_id), body.step, move)
    return JSONResponse(await hub_of(request).workers.run(partial(trial.rate_try, position, move)))
