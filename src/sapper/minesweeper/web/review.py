"""The review of a finished game of Minesweeper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.codec import MalformedError, parse
from sapper.core.game import Json
from sapper.minesweeper import events as ev
from sapper.minesweeper import review
from sapper.rooms import replay
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, QUESTION
from sapper.server.messages import read_body, room_link
from sapper.server.routes.replays import closed_log
from sapper.store.queries.log import Entry, Occupant

GAME = "minesweeper"

router = APIRouter(prefix="/api/games/{room_id}/review")


@dataclass(frozen=True, slots=True)
class Moment:
    step: int


@router.get("", dependencies=[QUESTION])
async def clicks(request: Request, room_id: str) -> JSONResponse:
    _, entries = await closed_log(request, room_id, GAME)
    return JSONResponse(await _work_out(request, review.review, entries))


@router.post("/chances", dependencies=[QUESTION])
async def chances(request: Request, room_id: str) -> JSONResponse:
    _, entries = await closed_log(request, room_id, GAME)
    work = partial(review.chances, step=await _step(request, entries))
    return JSONResponse(await _work_out(request, work, entries))


@router.post("/play-on", status_code=201, dependencies=[NEW_GAME, QUESTION])
async def play_on(request: Request, response: Response, room_id: str) -> Json:
    _, entries = await closed_log(request, room_id, GAME)
    work = partial(review.play_on, step=await _step(request, entries), secret=chance.new_secret())
    events = await _work_out(request, work, entries)
    if any(isinstance(event, ev.Opened) for event in events):
        events.append(ev.ClockStarted(now_ms()))
    seats = [Occupant(ensure_player(request, response))]
    return room_link(await hub_of(request).create_from(GAMES[GAME], events, seats))


async def _step(request: Request, entries: Sequence[Entry]) -> int:
    step = parse(Moment, await read_body(request)).step
    if not 0 <= step < len(entries):
        raise MalformedError(f"The step must be from 0 to {len(entries) - 1}.")
    return step


async def _work_out(
    request: Request, work: Callable[[replay.History], Any], entries: Sequence[Entry]
) -> Any:
    return await hub_of(request).workers.run(partial(replay.study, GAME, entries, work))
