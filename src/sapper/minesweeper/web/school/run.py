"""The three-minute run. A player's latest run is stored with their progress."""

import secrets
from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import partial

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from sapper.core.codec import parse
from sapper.core.i18n import tr
from sapper.minesweeper.school.drill_messages import Miss, RunStatus, RunVerdict, RunView
from sapper.minesweeper.school.drill_words import question_of
from sapper.minesweeper.school.exercise import Exercise
from sapper.minesweeper.school.lessons import LESSONS
from sapper.minesweeper.school.messages import Click
from sapper.minesweeper.school.run import LENGTH_MS, PENALTY_MS, Run, play, require_drill
from sapper.minesweeper.web.school import progress
from sapper.minesweeper.web.school.drills import load_drill
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, WORKER_JOB
from sapper.server.render import page, render
from sapper.server.validation import JsonBody

router = APIRouter()

KEY = "run"


@dataclass(frozen=True, slots=True)
class RunClick:
    run: str
    number: int
    """Of the drill that the click is meant for."""
    click: Click


@dataclass(frozen=True, slots=True)
class RunEnd:
    run: str


@page(router, "/learn/run")
async def run_page(request: Request) -> Response:
    return render(request, "minesweeper/school/run.html", {"penalty": PENALTY_MS // 1000})


@router.get("/api/learn/run", dependencies=[WORKER_JOB])
async def latest_run(request: Request, response: Response) -> RunView:
    return await _view(request, ensure_player(request, response))


@router.post("/api/learn/run/start", dependencies=[NEW_GAME, WORKER_JOB])
async def start_run(request: Request, response: Response) -> RunView:
    """Starts the clock. If a run is already going, answers with that one."""
    player = ensure_player(request, response)
    run = Run(secrets.token_hex(8), secrets.randbits(63), ends_ms=0, best_before=0)
    await load_drill(request, *run.drill)  # Waiting for the first drill costs the player no time.
    await hub_of(request).database.write(partial(_start, player=player, run=run))
    return await _view(request, player)


@router.post("/api/learn/run/click", dependencies=[WORKER_JOB])
async def run_click(request: Request, response: Response, body: JsonBody[RunClick]) -> RunVerdict:
    """Refused with `run_over` or `drill_over` if the run or drill that it names has passed."""
    player, database, at_ms = ensure_player(request, response), hub_of(request).database, now_ms()
    stored = await database.read(partial(_read, player=player))
    drill = await load_drill(request, *require_drill(stored, body.run, body.number, at_ms).drill)
    return await database.write(
        partial(_click, player=player, body=body, exercise=drill.exercise, at_ms=at_ms)
    )


@router.post("/api/learn/run/end", dependencies=[WORKER_JOB])
async def end_run(request: Request, response: Response, body: JsonBody[RunEnd]) -> RunView:
    """Ends a run early. Its score counts."""
    player = ensure_player(request, response)
    await hub_of(request).database.write(partial(_end, player=player, run_id=body.run))
    return await _view(request, player)


async def _view(request: Request, player: str) -> RunView:
    run, best = await hub_of(request).database.read(
        lambda connection: (_read(connection, player), progress.best_run(connection, player))
    )
    if run is None or not run.left_ms(now_ms()):
        return RunView(best, _status(run) if run else None, None)
    drill = await load_drill(request, *run.drill)
    return RunView(best, _status(run), question_of(drill, run.clicks))


def _status(run: Run) -> RunStatus:
    counts = Counter(run.missed).most_common()
    missed = [Miss(pattern, tr(LESSONS[pattern].title), times) for pattern, times in counts]
    return RunStatus(run.id, run.number, run.left_ms(now_ms()), run.score, run.best_before, missed)


def _read(connection: Connection, player: str) -> Run | None:
    stored = progress.read(connection, player, KEY)
    return parse(Run, stored) if stored else None


def _start(connection: Connection, player: str, run: Run) -> None:
    progress.hold(connection, player)
    if (latest := _read(connection, player)) and latest.left_ms(now_ms()):
        return
    best = progress.best_run(connection, player)
    run = replace(run, ends_ms=now_ms() + LENGTH_MS, best_before=best)
    progress.write(connection, player, KEY, asdict(run))


def _click(
    connection: Connection, player: str, body: RunClick, exercise: Exercise, at_ms: int
) -> RunVerdict:
    """Reads the run again under the player's lock, since another tab may have answered first."""
    progress.hold(connection, player)
    run = require_drill(_read(connection, player), body.run, body.number, at_ms)
    run, verdict = play(run, exercise, body.click)
    progress.write(connection, player, KEY, asdict(run))
    if verdict.outcome == "done":  # Every point is recorded, so a run that is left still counts.
        progress.record_run(connection, player, run.score)
    return RunVerdict(verdict, _status(run))


def _end(connection: Connection, player: str, run_id: str) -> None:
    progress.hold(connection, player)
    if (run := _read(connection, player)) and run.id == run_id:
        progress.write(connection, player, KEY, asdict(replace(run, ends_ms=0)))
