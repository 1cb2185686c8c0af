"""A PDF booklet of puzzles. Nothing here is stored."""

from collections.abc import Sequence
from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response

from sapper.puzzles.puzzle import PuzzleError
from sapper.puzzles.series import NumberedPuzzle, Series, SeriesOptions
from sapper.server.context import hub_of
from sapper.server.gate.admission import QUESTION

MAX_COUNT = 100
DEFAULTS = {
    "kind": "mines",
    "size": "10x10",
    "difficulty": "medium",
    "count": "12",
    "paper": "a4",
    "seed": "",
}

router = APIRouter()


@router.get("/puzzles/booklet.pdf", dependencies=[QUESTION])
async def booklet(request: Request) -> Response:
    workers = hub_of(request).workers
    asked = {name: request.query_params.get(name) or usual for name, usual in DEFAULTS.items()}
    try:
        options = SeriesOptions.parse(**asked, most=MAX_COUNT)
        series = Series(options)
        # One puzzle at a time, so that other players' work gets its turn.
        for task in series.tasks():
            if await request.is_disconnected():
                return Response(status_code=204)
            series.add(await workers.run(task))
    except PuzzleError as error:
        raise HTTPException(400, str(error)) from None
    name = f"{options.kind}-{options.grid.width}x{options.grid.height}-{options.difficulty}.pdf"
    return Response(
        await workers.run(partial(_lay_out, options, series.puzzles)),
        media_type="application/pdf",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _lay_out(options: SeriesOptions, puzzles: Sequence[NumberedPuzzle]) -> bytes:
    from sapper.puzzles.booklet import booklet

    return booklet(options, puzzles)
