"""The pages of races. They store nothing: their scripts make, join and follow a race."""

from fastapi import APIRouter, Request, Response

from sapper.core.i18n import tr, trn
from sapper.minesweeper import sizes
from sapper.minesweeper.race.events import Created
from sapper.minesweeper.web.race import racer_names
from sapper.minesweeper.web.race.ticker import visit
from sapper.server.cookies import ensure_player
from sapper.server.render import page, render

router = APIRouter()


@page(router, "/race")
async def new_race(request: Request, alone: str | None = None, ghost: str = "") -> Response:
    return _race_page(request, "new", alone=alone is not None, ghost=ghost)


@page(router, "/race/{race_id}")
async def race(request: Request, race_id: str) -> Response:
    return await _stored_race_page(request, "race", race_id)


@page(router, "/race/{race_id}/projector")
async def projector(request: Request, race_id: str) -> Response:
    return await _stored_race_page(request, "projector", race_id)


@page(router, "/race/{race_id}/replay")
async def replay(request: Request, race_id: str) -> Response:
    return await _stored_race_page(request, "replay", race_id)


async def _stored_race_page(request: Request, template: str, race_id: str) -> Response:
    async with visit(request, race_id) as ticker:
        terms, rivals = _in_brief(ticker.race.stored.state.terms), racer_names.of_rivals()
        return _race_page(request, template, race_id=race_id, terms=terms, rivals=rivals)


def _in_brief(terms: Created) -> str:
    level = sizes.level_of(sizes.parse_size(terms.size))
    rounds = trn("{count} round", "{count} rounds", terms.rounds)
    mine = tr("A mine ends your round") if terms.sudden_death else tr("A mine costs 5 seconds")
    return f"{tr(level.title) if level else terms.size} · {rounds} · {mine}"


def _race_page(request: Request, template: str, **values: object) -> Response:
    response = render(
        request, f"minesweeper/race/{template}.html", {"levels": sizes.LEVELS, **values}
    )
    # The page's socket is identified by the cookie that it has when it opens.
    ensure_player(request, response)
    return response
