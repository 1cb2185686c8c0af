"""The review of a finished game of Minesweeper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import JSONResponse

from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.codec import MalformedError
from sapper.core.i18n import tr
from sapper.core.room_log import Entry, Occupant
from sapper.minesweeper import events as ev
from sapper.minesweeper import review
from sapper.minesweeper.messages import Chances, Review, RunningMeasures
from sapper.minesweeper.running_measures import running_measures
from sapper.minesweeper.web.uploads import GAME
from sapper.rooms import replay
from sapper.rooms.clock import now_ms
from sapper.server.bodies import RoomLink, room_link
from sapper.server.context import hub_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, WORKER_JOB
from sapper.server.routes.replays import finished_log
from sapper.server.validation import JsonBody, documented

router = APIRouter(prefix="/api/games/{room_id}/review")


@dataclass(frozen=True, slots=True)
class StepRequest:
    step: int


async def _entries(request: Request, room_id: str) -> list[Entry]:
    _, entries = await finished_log(request, room_id, GAME)
    return entries


Entries = Annotated[list[Entry], Depends(_entries)]
"""As a dependency it is read first, so a missing or running game is reported before a bad body."""


@router.get("", dependencies=[WORKER_JOB], response_model=documented(Review))
async def clicks(request: Request, entries: Entries) -> Response:
    return JSONResponse(await _in_worker(request, review.review, entries))


@router.get("/measures", dependencies=[WORKER_JOB], response_model=documented(RunningMeasures))
async def measures(request: Request, entries: Entries) -> Response:
    return JSONResponse(await _in_worker(request, running_measures, entries))


@router.post("/chances", dependencies=[WORKER_JOB], response_model=documented(Chances))
async def chances(request: Request, entries: Entries, body: JsonBody[StepRequest]) -> Response:
    """The advice `chances` for the board after that step of the replay."""
    work = partial(review.chances, step=_checked(body.step, entries))
    return JSONResponse(await _in_worker(request, work, entries))


@router.post("/play-on", status_code=201, dependencies=[NEW_GAME, WORKER_JOB])
async def play_on(
    request: Request, response: Response, entries: Entries, body: JsonBody[StepRequest]
) -> RoomLink:
    """A new game from the board after that step of the replay."""
    work = partial(review.play_on, step=_checked(body.step, entries), secret=chance.new_secret())
    return await _start(request, response, await _in_worker(request, work, entries))


@router.post("/try-again", status_code=201, dependencies=[NEW_GAME, WORKER_JOB])
async def try_again(request: Request, response: Response, entries: Entries) -> RoomLink:
    """A new game from just before the last click on a mine, or else the last board in play."""
    work = partial(review.try_again, secret=chance.new_secret())
    return await _start(request, response, await _in_worker(request, work, entries))


async def _start(request: Request, response: Response, events: list[ev.Event]) -> RoomLink:
    if any(isinstance(event, ev.Opened) for event in events):
        events.append(ev.ClockStarted(now_ms()))
    seats = [Occupant(ensure_player(request, response))]
    return room_link(await hub_of(request).create_from(GAMES[GAME], events, seats))


def _checked(step: int, entries: Sequence[Entry]) -> int:
    if not 0 <= step < len(entries):
        raise MalformedError(tr("The step must be from 0 to {last}.", last=len(entries) - 1))
    return step


async def _in_worker(
    request: Request, work: Callable[[replay.History], Any], entries: Sequence[Entry]
) -> Any:
    return await hub_of(request).workers.run(partial(replay.study, GAME, entries, work))
