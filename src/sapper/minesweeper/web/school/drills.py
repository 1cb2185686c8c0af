"""Endless drills of one pattern. Nothing is stored, because a drill follows from its seed."""

import secrets
from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response

from sapper.minesweeper.school.drill_messages import NewDrill, Solution
from sapper.minesweeper.school.drill_words import question_of, solution_of, title_of
from sapper.minesweeper.school.drills import Drill, make_drill
from sapper.minesweeper.school.exercise import judge
from sapper.minesweeper.school.messages import Click, Verdict
from sapper.server.context import hub_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.render import page, render
from sapper.server.validation import JsonBody
from sapper.solver.patterns import PATTERNS, Pattern

router = APIRouter()

SEED_BITS = 48
"""Few enough for a JavaScript number."""
CACHED_DRILLS = 500
_cache: dict[tuple[Pattern, int], Drill] = {}


@dataclass(frozen=True, slots=True)
class DrillRequest:
    pattern: Pattern


@dataclass(frozen=True, slots=True)
class SolutionRequest:
    pattern: Pattern
    seed: int


@dataclass(frozen=True, slots=True)
class DrillClicks:
    pattern: Pattern
    seed: int
    clicks: tuple[Click, ...]
    """The right clicks so far, and then the one to judge."""


@page(router, "/learn/drill/{pattern}")
async def drill_page(request: Request, pattern: str) -> Response:
    if pattern not in PATTERNS:
        raise HTTPException(404)
    values = {"pattern": pattern, "pattern_title": title_of(pattern)}
    return render(request, "minesweeper/school/drill.html", values)


@router.post("/api/learn/drill", dependencies=[WORKER_JOB])
async def new_drill(request: Request, body: JsonBody[DrillRequest]) -> NewDrill:
    seed = secrets.randbits(SEED_BITS)
    drill = await load_drill(request, body.pattern, seed)
    return NewDrill(seed, question_of(drill))


@router.post("/api/learn/drill/click", dependencies=[WORKER_JOB])
async def drill_click(request: Request, body: JsonBody[DrillClicks]) -> Verdict:
    return judge((await load_drill(request, body.pattern, body.seed)).exercise, body.clicks)


@router.post("/api/learn/drill/solution", dependencies=[WORKER_JOB])
async def drill_solution(request: Request, body: JsonBody[SolutionRequest]) -> Solution:
    return solution_of(await load_drill(request, body.pattern, body.seed))


async def load_drill(request: Request, pattern: Pattern, seed: int) -> Drill:
    """Made by a worker, and then cached so that its clicks are judged at once."""
    if not (drill := _cache.get((pattern, seed))):
        drill = await hub_of(request).workers.run(partial(make_drill, pattern, seed))
        _cache[pattern, seed] = drill
        if len(_cache) > CACHED_DRILLS:
            del _cache[next(iter(_cache))]
    return drill
