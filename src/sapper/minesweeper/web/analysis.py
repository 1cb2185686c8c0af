"""The analysis page and what it asks for. Nothing here is stored."""

import asyncio
from dataclasses import asdict, dataclass
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from sapper.core.codec import MalformedError, parse
from sapper.core.game import Json
from sapper.minesweeper.formats.position import (
    MARKS,
    NoMineCountError,
    PositionError,
    read_position,
)
from sapper.minesweeper.sizes import LEVELS, MAX_SIDE, usual_name
from sapper.minesweeper.study import demonstrate, study
from sapper.server.context import hub_of
from sapper.server.gate.admission import QUESTION
from sapper.server.messages import read_body
from sapper.server.render import render
from sapper.solver.errors import ImpossibleError, TooHardError

router = APIRouter()


@dataclass(frozen=True, slots=True)
class Question:
    rows: tuple[str, ...]
    mines: int

    def __post_init__(self) -> None:
        widths = {len(row) for row in self.rows}
        if len(widths) != 1 or not 0 < max(widths) <= MAX_SIDE or len(self.rows) > MAX_SIDE:
            raise ValueError(f"Give 1 to {MAX_SIDE} equal rows of 1 to {MAX_SIDE} squares.")
        if not set("".join(self.rows)) <= set(MARKS):
            raise ValueError("A square is 0 to 8, H for covered or F for a flag.")
        if not 0 <= self.mines <= MAX_SIDE**2:
            raise ValueError(f"The number of mines must be from 0 to {MAX_SIDE**2}.")


@dataclass(frozen=True, slots=True)
class Wish:
    level: str


@router.api_route("/minesweeper/analyse", methods=["GET", "HEAD"])
@router.api_route("/minesweeper/watch", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    name = request.url.path.rpartition("/")[2]
    return render(request, f"minesweeper/{name}.html", {"levels": LEVELS, "most": MAX_SIDE})


@router.post("/api/minesweeper/position", dependencies=[QUESTION])
async def position(request: Request) -> Response:
    return JSONResponse(await asyncio.to_thread(_read, await request.body()))


@router.post("/api/minesweeper/analysis", dependencies=[QUESTION])
async def analysis(request: Request) -> Response:
    question = parse(Question, await read_body(request))
    try:
        answer = await hub_of(request).workers.run(partial(study, question.rows, question.mines))
    except (ImpossibleError, TooHardError) as error:
        blame = error.square if isinstance(error, ImpossibleError) else None
        return JSONResponse({"problem": str(error), "blame": blame})
    return JSONResponse(await asyncio.to_thread(asdict, answer))


@router.post("/api/minesweeper/demonstration", dependencies=[QUESTION])
async def demonstration(request: Request) -> Response:
    wish = parse(Wish, await read_body(request))
    sizes = {level.name: level.size for level in LEVELS}
    if (size := sizes.get(usual_name(wish.level))) is None:
        raise MalformedError(f"The level must be one of: {', '.join(sizes)}.")
    try:
        game = await hub_of(request).workers.run(partial(demonstrate, size))
    except TooHardError:
        raise HTTPException(409, "That board grew too hard to count: start a new game.") from None
    return JSONResponse(await asyncio.to_thread(asdict, game))


def _read(data: bytes) -> Json:
    try:
        read = read_position(data)
    except NoMineCountError:
        return {"rows": read_position(data, mines=0).rows, "mines": None}
    except PositionError as error:
        raise MalformedError(str(error)) from None
    return {"rows": read.rows, "mines": read.mines}
