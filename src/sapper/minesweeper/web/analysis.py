"""The analysis page and what it asks for. Nothing here is stored."""

import asyncio
from dataclasses import asdict, dataclass
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from sapper.core.codec import MalformedError
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr
from sapper.minesweeper.formats.position import (
    MARKS,
    MAX_BYTES,
    PositionError,
    read_position,
)
from sapper.minesweeper.messages import (
    Demonstration,
    ParsedPicture,
    ParsedPosition,
    Study,
    Unsolvable,
)
from sapper.minesweeper.screenshot import ScreenshotError, read_screenshot
from sapper.minesweeper.screenshot.limits import is_picture
from sapper.minesweeper.sizes import LEVELS, MAX_SIDE, usual_name
from sapper.minesweeper.study import demonstrate, study
from sapper.server.context import hub_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.render import page, render
from sapper.server.validation import FileBody, JsonBody, documented
from sapper.solver.errors import ImpossibleError, TooHardError

router = APIRouter()


@dataclass(frozen=True, slots=True)
class AnalysisRequest:
    rows: tuple[str, ...]
    mines: int

    def __post_init__(self) -> None:
        widths = {len(row) for row in self.rows}
        if len(widths) != 1 or not 0 < max(widths) <= MAX_SIDE or len(self.rows) > MAX_SIDE:
            raise ValueError(
                tr("Give 1 to {most} equal rows of 1 to {most} squares.", most=MAX_SIDE)
            )
        if not set("".join(self.rows)) <= set(MARKS):
            raise ValueError(tr("A square is 0 to 8, H for covered, F for a flag or * for a mine."))
        if not 0 <= self.mines <= MAX_SIDE**2:
            raise ValueError(tr("The number of mines must be from 0 to {most}.", most=MAX_SIDE**2))


@dataclass(frozen=True, slots=True)
class DemonstrationRequest:
    level: str


@page(router, "/minesweeper/analyse")
@page(router, "/minesweeper/watch")
async def solver_page(request: Request) -> Response:
    name = request.url.path.rpartition("/")[2]
    return render(request, f"minesweeper/{name}.html", {"levels": LEVELS, "most": MAX_SIDE})


@router.post("/api/minesweeper/position", dependencies=[WORKER_JOB])
async def position(request: Request, file: FileBody = b"") -> ParsedPosition | ParsedPicture:
    """The body is a position file, or a PNG, JPEG or WebP screenshot. Nothing is stored."""
    if is_picture(file):
        try:
            read = await hub_of(request).workers.run(partial(read_screenshot, file))
        except ScreenshotError as error:
            raise MalformedError(str(error)) from None
        return {
            "rows": read.rows,
            "mines": None,
            "doubtful": list(read.doubtful),
            "box": list(read.box),
        }
    if len(file) > MAX_BYTES:
        raise HTTPException(
            413, tr("A position file can have at most {most} KiB.", most=MAX_BYTES // 1024)
        )
    return await asyncio.to_thread(_read, file)


@router.post(
    "/api/minesweeper/analysis",
    dependencies=[WORKER_JOB],
    response_model=documented(Study | Unsolvable),
)
async def analysis(request: Request, body: JsonBody[AnalysisRequest]) -> Response:
    try:
        answer = await hub_of(request).workers.run(partial(study, body.rows, body.mines))
    except (ImpossibleError, TooHardError) as error:
        blame = error.square if isinstance(error, ImpossibleError) else None
        return JSONResponse(Unsolvable(problem=str(error), blame=blame))
    return JSONResponse(await asyncio.to_thread(asdict, answer))


@router.post(
    "/api/minesweeper/demonstration",
    dependencies=[WORKER_JOB],
    response_model=documented(Demonstration),
)
async def demonstration(request: Request, body: JsonBody[DemonstrationRequest]) -> Response:
    sizes = {level.name: level.size for level in LEVELS}
    if (size := sizes.get(usual_name(body.level))) is None:
        raise MalformedError(tr("The level must be one of: {levels}.", levels=", ".join(sizes)))
    try:
        game = await hub_of(request).workers.run(partial(demonstrate, size))
    except TooHardError:
        raise IllegalMoveError(
            "That board grew too hard to count: start a new game.", "demonstration_too_hard"
        ) from None
    return JSONResponse(await asyncio.to_thread(asdict, game))


def _read(data: bytes) -> ParsedPosition:
    try:
        read = read_position(data)
    except PositionError as error:
        raise MalformedError(str(error)) from None
    return {"rows": read.rows, "mines": read.mines}
