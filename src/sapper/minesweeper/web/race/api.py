"""A race's routes. Their docstrings appear in the OpenAPI document.

Only the host may run a race. If they are away, any racer may send `start` and `again`.
"""

from collections.abc import Callable
from functools import partial
from typing import cast

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from sapper.core.room_log import Occupant
from sapper.minesweeper.race import rules
from sapper.minesweeper.race.messages import NewRace, Race, RaceChanges, RaceLink, RacerName
from sapper.minesweeper.race.rules import Change
from sapper.minesweeper.race.state import RaceState
from sapper.minesweeper.sizes import level_of, parse_size
from sapper.minesweeper.web.race import (
    commands,
    computers,
    racer_names,
    results_file,
    rounds,
    store,
)
from sapper.minesweeper.web.race.ticker import visit
from sapper.rooms.clock import now_ms
from sapper.server.bodies import Invitation
from sapper.server.context import hub_of, name_of, player_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, WORKER_JOB
from sapper.server.routes.friends import invitation_to
from sapper.server.validation import JsonBody, download

router = APIRouter(prefix="/api/races")


@router.post("", status_code=201, dependencies=[NEW_GAME, WORKER_JOB])
async def create_race(request: Request, response: Response, body: JsonBody[NewRace]) -> RaceLink:
    hub, player = hub_of(request), ensure_player(request, response)
    host = Occupant(player, racer_names.read(body.name) or name_of(request))
    if body.ghost is None:
        terms = rules.read_terms(body)
        start = rules.create(terms, host, body)
        if level_of(size := parse_size(terms.size)) is None:
            await rounds.deal(hub, size)  # A size that cannot be dealt is refused at once.
    else:
        ghost = await computers.load_ghost(hub, body.ghost, player)
        start = rules.create_against_ghost(body.ghost, ghost.size, host)
    return await hub.database.write(partial(commands.create, start=start, player=player))


@router.get("/{race_id}")
async def read_race(request: Request, response: Response, race_id: str) -> Race:
    response.headers["Cache-Control"] = "no-store"
    return await _view(request, race_id, player_of(request))


@router.post("/{race_id}/join", dependencies=[NEW_GAME])
async def join_race(
    request: Request, response: Response, race_id: str, body: JsonBody[RacerName]
) -> Race:
    """The asker races from the next round on. Joining twice changes nothing."""
    typed = racer_names.read(body.name)
    who = Occupant(ensure_player(request, response), name_of(request))
    await _write(request, partial(commands.join, race_id=race_id, who=who, typed=typed))
    return await _view(request, race_id, who.player)


@router.post("/{race_id}/leave", dependencies=[NEW_GAME])
async def leave_race(request: Request, race_id: str) -> Race:
    """Ends the asker's game. A host who leaves hands the race to the person who joined first."""
    await _write(request, partial(commands.leave, race_id=race_id, player=player_of(request)))
    return await _view(request, race_id, player_of(request))


@router.post("/{race_id}/start", dependencies=[NEW_GAME, WORKER_JOB])
async def start_round(request: Request, race_id: str) -> Race:
    """Begins the next round's countdown. During a countdown it changes nothing."""
    async with visit(request, race_id) as ticker:
        await rounds.start(hub_of(request), ticker.race.stored, player_of(request))
        return await _view(request, race_id, player_of(request))


@router.post("/{race_id}/end-round", dependencies=[NEW_GAME])
async def end_round(request: Request, race_id: str) -> Race:
    return await _command(request, race_id, partial(rules.stop_round, now_ms=now_ms()))


@router.post("/{race_id}/end", dependencies=[NEW_GAME])
async def end_race(request: Request, race_id: str) -> Race:
    """Between rounds, makes the standings final. `rounds` becomes the number that were played."""
    return await _command(request, race_id, rules.end_early)


@router.post("/{race_id}/settings", dependencies=[NEW_GAME])
async def change_race(request: Request, race_id: str, body: JsonBody[RaceChanges]) -> Race:
    return await _command(request, race_id, partial(rules.configure, changes=body))


@router.post("/{race_id}/racers/{seat}/name", dependencies=[NEW_GAME])
async def rename_racer(
    request: Request, race_id: str, seat: int, body: JsonBody[RacerName]
) -> Race:
    player, name = player_of(request), racer_names.read(body.name)
    await _write(request, lambda it: commands.rename(it, race_id, player, seat, name))
    return await _view(request, race_id, player)


@router.post("/{race_id}/racers/{seat}/remove", dependencies=[NEW_GAME])
async def remove_racer(request: Request, race_id: str, seat: int) -> Race:
    """Ends that racer's game, and keeps them out."""
    return await _command(request, race_id, partial(rules.remove, seat=seat))


@router.post("/{race_id}/again", dependencies=[NEW_GAME])
async def race_again(request: Request, race_id: str) -> RaceLink:
    """After the last round, makes a race with the same racers. It appears as `next_race`."""
    async with visit(request, race_id):
        again = partial(commands.again, race_id=race_id, player=player_of(request))
        return await hub_of(request).database.write(again)


@router.get("/{race_id}/invitation")
async def race_invitation(request: Request, race_id: str) -> Invitation:
    """For anyone who has the address, since a projector's browser need not be the host's."""
    async with visit(request, race_id) as ticker:
        code = await hub_of(request).database.read(partial(store.code_of, race_id=race_id))
        return invitation_to(request, ticker.race.stored.address, code)


@router.get("/{race_id}/results.csv", **download("text/csv"))
async def race_results(request: Request, race_id: str) -> Response:
    async with visit(request, race_id) as ticker:
        text = results_file.as_csv(ticker.race.stored.state)
    headers = {
        "Content-Disposition": f'attachment; filename="sapper-race-{race_id}.csv"',
        "Cache-Control": "no-store",
    }
    return Response(text, headers=headers, media_type="text/csv")


async def _command(
    request: Request, race_id: str, rule: Callable[[RaceState, str | None], Change]
) -> Race:
    player = player_of(request)
    await _write(
        request, lambda it: store.update(it, race_id, lambda race: rule(race.state, player))
    )
    return await _view(request, race_id, player)


async def _write(request: Request, change: Callable[[Connection], None]) -> None:
    await hub_of(request).database.write(change)


async def _view(request: Request, race_id: str, player: str | None) -> Race:
    async with visit(request, race_id) as ticker:
        race = ticker.race
        return cast("Race", race.shared_view() | race.personal_view(player) | {"now_ms": now_ms()})
