"""A PDF booklet of puzzles. Nothing here is stored."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from sapper.core.codec import MalformedError
from sapper.puzzles.puzzle import PuzzleError
from sapper.puzzles.series import NumberedPuzzle, Series, SeriesOptions
from sapper.server.context import hub_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.validation import download

MAX_COUNT = 100
PDF = "application/pdf"

router = APIRouter()


class BookletQuery(BaseModel):
    """The fields of the booklet form. One that is left empty has its default."""

    kind: str = "mines"
    size: str = "10x10"
    difficulty: str = "medium"
    count: str = "12"
    paper: str = "a4"
    seed: str = ""


@router.get("/puzzles/booklet.pdf", dependencies=[WORKER_JOB], **download(PDF))
async def booklet(request: Request, query: Annotated[BookletQuery, Query()]) -> Response:
    workers = hub_of(request).workers
    asked = {name: getattr(query, name) or default for name, default in BookletQuery()}
    try:
        options = SeriesOptions.parse(**asked, most=MAX_COUNT)
        series = Series(options)
        # One puzzle at a time, so that other players' work gets its turn.
        for task in series.tasks():
            if await request.is_disconnected():
                return Response(status_code=204)
            series.add(await workers.run(task))
    except PuzzleError as error:
        raise MalformedError(str(error)) from None
    name = f"{options.kind}-{options.grid.width}x{options.grid.height}-{options.difficulty}.pdf"
    return Response(
        await workers.run(partial(_lay_out, options, series.puzzles)),
        media_type=PDF,
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _lay_out(options: SeriesOptions, puzzles: Sequence[NumberedPuzzle]) -> bytes:
    from sapper.puzzles.booklet import booklet

    return booklet(options, puzzles)
