"""The rankings, and a player's profile and export."""

import json
from collections.abc import Callable, Collection
from datetime import datetime
from functools import partial
from pkgutil import resolve_name
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Connection

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.records import history, rankings, results
from sapper.records.rows import StoredResult, explain
from sapper.records.tallies import Tally
from sapper.server.bodies import RankingVerdict
from sapper.server.context import hub_of, player_of
from sapper.server.messages import page_number
from sapper.server.render import render

PERIODS = {"today": "Today", "month": "This month", "all": "All time"}
OUTCOMES = {"undone": "Cleared with undo"}
PRIVATE = {"Cache-Control": "no-store"}

router = APIRouter()
page = partial(router.api_route, methods=["GET", "HEAD"])


@page("/rankings")
async def ranking(request: Request) -> Response:
    ranked = {name: it.records.rankings for name, it in GAMES.items() if it.records.rankings}
    declared = ranked[game := _one_of(request, "game", ranked)]
    choice = rankings.Choice(
        game,
        _one_of(request, "level", declared.levels, normalize=declared.canonical_level),
        _one_of(request, "table", declared.categories),
        _one_of(request, "period", PERIODS, "all"),
        _one_of(request, "imported", ("0", "1")) == "1",
        page_number(request),
    )
    query = partial(rankings.page, choice=choice, reader=player_of(request))
    entries, has_next = await hub_of(request).database.read(query)
    values = {
        "choice": choice,
        "entries": entries,
        "has_next": has_next,
        "ranked_games": list(ranked),
        "records": GAMES[game].records,
        "declared": declared,
        "parts": declared.combined.get(choice.level),
        "periods": PERIODS,
    }
    return render(request, declared.template, values | _helpers(request))


@router.get("/api/games/{room_id}/ranking")
async def verdict(request: Request, room_id: str) -> RankingVerdict:
    hub = hub_of(request)
    async with hub.visit(room_id) as room:
        reasons = await hub.database.read(partial(results.why_unranked, room=room_id))
    return {"unranked": explain(room.header.game, reasons), "unranked_reasons": list(reasons)}


@page("/profile")
async def profile(request: Request) -> Response:
    player, number = player_of(request) or "", page_number(request)

    def gather(connection: Connection) -> dict[str, object]:
        found, sections = history.profile(connection, player, number), {}
        for name, listing in GAMES.items():
            if section := listing.records.profile_section:
                tallies = [tally for tally in found.tallies if tally.game == name]
                sections[name] = resolve_name(section)(connection, tallies, request.query_params)
        return {"profile": found, "sections": sections, "duels": _duels(found.tallies)}

    values = await hub_of(request).database.read(gather)
    headings = {heading: None for it in GAMES.values() for heading in it.records.history_columns}
    values |= {"number": number, "history_headings": headings}
    return render(request, "profile.html", values | _helpers(request))


@router.get("/api/history.{form}")
async def export(request: Request, form: str) -> Response:
    if form not in ("csv", "json"):
        raise HTTPException(404)
    player = player_of(request) or ""

    def write(connection: Connection) -> str:
        games = history.export(connection, player)
        return history.as_csv(games) if form == "csv" else json.dumps(games, ensure_ascii=False)

    headers = {"Content-Disposition": f'attachment; filename="sapper-history.{form}"'} | PRIVATE
    kind = "text/csv" if form == "csv" else "application/json"
    return Response(await hub_of(request).database.read(write), headers=headers, media_type=kind)


def _one_of(
    request: Request,
    name: str,
    allowed: Collection[str],
    default: str | None = None,
    normalize: Callable[[str], str] = str,
) -> str:
    """A query parameter. With no default given, that is the first allowed value."""
    given = normalize(request.query_params.get(name, default or next(iter(allowed))))
    if given not in allowed:
        raise MalformedError(f"“{name}” must be one of: {', '.join(allowed)}.")
    return given


def _duels(tallies: list[Tally]) -> dict[str, dict[str, Tally | None]]:
    """For each game for two, the tally against each opponent, if there is one."""
    found = {(tally.game, tally.level): tally for tally in tallies}
    return {
        game.name: {it: found.get((game.name, it)) for it in (*game.levels, results.FRIEND)}
        for game in GAMES.values()
        if game.seats > 1
    }


def _level_title(row: StoredResult | Tally) -> str:
    if GAMES[row.game].seats == 1:
        return GAMES[row.game].records.level_title(row.level, row.variant)
    titles = {results.BOTH_SEATS: "both seats", results.FRIEND: "against a friend"}
    return titles.get(row.level, f"against {row.level.capitalize()}")


def _history_cell(result: StoredResult, heading: str) -> str:
    cell = GAMES[result.game].records.history_columns.get(heading)
    return cell(result) if cell else "–"


def _helpers(request: Request) -> dict[str, object]:
    """What the templates call."""
    return {
        "game_titles": {name: game.title for name, game in GAMES.items()},
        "level_title": _level_title,
        "history_cell": _history_cell,
        "explain": explain,
        "outcome_title": lambda outcome: OUTCOMES.get(outcome, outcome.capitalize()),
        "day": lambda at_ms: datetime.fromtimestamp(at_ms / 1000).date().isoformat(),
        "to_page": lambda number: "?" + urlencode({**request.query_params, "page": number}),
    }
