"""The rankings, and a player's profile and export."""

import json
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from sqlalchemy import Connection
from typing_extensions import TypedDict

from sapper.catalog import GAMES
from sapper.core.i18n import msgid, tr
from sapper.records import history, progress, rankings, results
from sapper.records.rows import StoredResult, explain
from sapper.records.tallies import Tally
from sapper.server import titles
from sapper.server.bodies import RankingVerdict
from sapper.server.context import hub_of, player_of
from sapper.server.library_filters import require_one_of
from sapper.server.render import page, render
from sapper.server.validation import PageNumber, download

RANKED = {name: it.records.rankings for name, it in GAMES.items() if it.records.rankings}
PERIODS = {"today": msgid("Today"), "month": msgid("This month"), "all": msgid("All time")}
PRIVATE = {"Cache-Control": "no-store"}

router = APIRouter()


async def _choice(
    game: str | None = None,
    level: str | None = None,
    table: str | None = None,
    period: str = "all",
    imported: str = "0",
) -> rankings.Choice:
    """The first page of the ranking that the query names. Each game has its own levels."""
    declared = RANKED[game := _one_of("game", game, RANKED)]
    return rankings.Choice(
        game,
        _one_of("level", level and declared.canonical_level(level), declared.levels),
        _one_of("table", table, declared.categories),
        _one_of("period", period, PERIODS),
        _one_of("imported", imported, ("0", "1")) == "1",
        page=1,
    )


@page(router, "/rankings")
async def ranking(
    request: Request,
    first_page: Annotated[rankings.Choice, Depends(_choice)],
    number: PageNumber = 1,
) -> Response:
    choice, declared = replace(first_page, page=number), RANKED[first_page.game]
    query = partial(rankings.page, choice=choice, reader=player_of(request))
    entries, has_next = await hub_of(request).database.read(query)
    values = {
        "choice": choice,
        "entries": entries,
        "has_next": has_next,
        "ranked_games": list(RANKED),
        "records": GAMES[choice.game].records,
        "declared": declared,
        "parts": declared.combined.get(choice.level),
        "levels": {
            name: declared.option(name, tr(title)) for name, title in declared.levels.items()
        },
        "categories": {name: tr(title) for name, title in declared.categories.items()},
        "periods": {name: tr(title) for name, title in PERIODS.items()},
    }
    return render(request, declared.template, values | _helpers(request))


@router.get("/api/games/{room_id}/ranking")
async def verdict(request: Request, room_id: str) -> RankingVerdict:
    """Unlike the game's view, this knows of a removal by the host."""
    hub = hub_of(request)
    async with hub.visit(room_id) as room:
        reasons = await hub.database.read(partial(results.why_unranked, room=room_id))
    return {"unranked": explain(room.header.game, reasons), "unranked_reasons": list(reasons)}


@page(router, "/profile")
async def profile(request: Request, number: PageNumber = 1) -> Response:
    """A game's section of the page may read query parameters of its own."""
    player = player_of(request) or ""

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
    values["is_paged"] = "page" in request.query_params  # Such links are older than /games.
    return render(request, "profile.html", values | _helpers(request))


@router.get("/api/history.{form}", **download("text/csv", "application/json"))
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


class ProgressExport(TypedDict):
    games: dict[str, dict[str, Any]]
    """By game and then by key."""


@router.get("/api/progress.json")
async def export_progress(request: Request, response: Response) -> ProgressExport:
    player = player_of(request) or ""
    found = await hub_of(request).database.read(partial(progress.export, player=player))
    headers = {"Content-Disposition": 'attachment; filename="sapper-progress.json"'} | PRIVATE
    response.headers.update(headers)
    return {"games": found}


def _one_of(name: str, given: str | None, allowed: Collection[str]) -> str:
    """Checks a query parameter. One that is left out has the first allowed value."""
    return next(iter(allowed)) if given is None else require_one_of(name, given, allowed)


def _duels(tallies: list[Tally]) -> dict[str, dict[str, Tally | None]]:
    """For each game for two, the tally against each opponent, if there is one."""
    found = {(tally.game, tally.level): tally for tally in tallies}
    return {
        game.name: {it: found.get((game.name, it)) for it in (*game.levels, results.FRIEND)}
        for game in GAMES.values()
        if game.seats > 1
    }


def _level_title(row: StoredResult | Tally) -> str:
    return titles.level(row.game, row.level, row.variant)


def _outcome_title(result: StoredResult) -> str:
    return titles.outcome(result.game, result.outcome)


def _history_cell(result: StoredResult, heading: str) -> str:
    cell = GAMES[result.game].records.history_columns.get(heading)
    return cell(result) if cell else "–"


def _helpers(request: Request) -> dict[str, object]:
    """What the templates call."""
    return {
        "game_titles": {name: tr(game.title) for name, game in GAMES.items()},
        "level_title": _level_title,
        "history_cell": _history_cell,
        "explain": explain,
        "outcome_title": _outcome_title,
        "to_page": lambda number: "?" + urlencode({**request.query_params, "page": number}),
    }
