"""The rankings, and a player's profile and export."""

import json
from collections.abc import Callable, Collection
from datetime import datetime
from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import Connection

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.game import Json
from sapper.minesweeper.sizes import LEVELS, usual_name
from sapper.records import history, rankings, results
from sapper.records.standings import SUM, SUMMED
from sapper.server.context import hub_of, player_of
from sapper.server.messages import page_number
from sapper.server.render import render

TITLES = {level.name: level.title for level in LEVELS}
RANKED = {
    **{level.name: f"{level.title}, {level.size}".replace("x", "×") for level in LEVELS},
    SUM: "Sum of three levels",
}
BOARDS = {"general": "General", "nf": "NF", "no-guess": "No-guess"}
PERIODS = {"today": "Today", "month": "This month", "all": "All time"}
OUTCOMES = {"undone": "Cleared with undo"}
CUSTOM_SIZES_SHOWN = 10
PRIVATE = {"Cache-Control": "no-store"}

router = APIRouter()
page = partial(router.api_route, methods=["GET", "HEAD"])


@page("/rankings")
async def ranking(request: Request) -> Response:
    choice = rankings.Choice(
        _one_of(request, "level", RANKED, LEVELS[0].name, usual_name),
        _one_of(request, "table", BOARDS, "general"),
        _one_of(request, "period", PERIODS, "all"),
        _one_of(request, "imported", ("0", "1"), "0") == "1",
        page_number(request),
    )
    query = partial(rankings.page, choice=choice, reader=player_of(request))
    entries, has_next = await hub_of(request).database.read(query)
    values = {"choice": choice, "entries": entries, "has_next": has_next, "summed": SUMMED}
    options = {"levels": RANKED, "boards": BOARDS, "periods": PERIODS}
    return render(request, "rankings.html", values | options | _helpers(request))


@router.get("/api/games/{room_id}/ranking")
async def verdict(request: Request, room_id: str) -> Json:
    hub = hub_of(request)
    async with hub.visit(room_id):
        return {"unranked": await hub.database.read(partial(results.why_unranked, room=room_id))}


@page("/profile")
async def profile(request: Request) -> Response:
    player, number = player_of(request) or "", page_number(request)

    def gather(connection: Connection) -> Json:
        found = history.profile(connection, player, number)
        solo = _solo(found.tallies)
        charted = {_chart_name(tally): tally for tally in solo if tally["best_ms"] is not None}
        most_won = max(charted, key=lambda name: charted[name]["won"], default="")
        asked = request.query_params.get("chart", "")
        chart = asked if asked in charted else most_won
        tally = charted.get(chart)
        wins = (
            history.progress(connection, player, tally["level"], tally["no_guess"]) if tally else []
        )
        values = {"profile": found, "solo": solo, "duels": _duels(found.tallies), "number": number}
        return values | {"charted": charted, "chart": chart, "charts": _charts(wins)}

    values = await hub_of(request).database.read(gather)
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
    usual: str,
    read: Callable[[str], str] = str,
) -> str:
    if (given := read(request.query_params.get(name, usual))) not in allowed:
        raise MalformedError(f"“{name}” must be one of: {', '.join(allowed)}.")
    return given


def _solo(tallies: list[Json]) -> list[Json]:
    """Every level in its order, and then the custom sizes that were played most."""
    solo, order = [tally for tally in tallies if GAMES[tally["game"]].seats == 1], list(TITLES)
    levels = [tally for tally in solo if tally["level"] in TITLES]
    levels.sort(key=lambda tally: (order.index(tally["level"]), tally["no_guess"]))
    return levels + [tally for tally in solo if tally["level"] not in TITLES][:CUSTOM_SIZES_SHOWN]


def _duels(tallies: list[Json]) -> dict[str, dict[str, Json | None]]:
    """For each game for two, the tally against each opponent, if there is one."""
    found = {(tally["game"], tally["level"]): tally for tally in tallies}
    return {
        game.name: {foe: found.get((game.name, foe)) for foe in (*game.levels, results.FRIEND)}
        for game in GAMES.values()
        if game.seats > 1
    }


def _chart_name(tally: Json) -> str:
    return f"{tally['level']}{'-no-guess' if tally['no_guess'] else ''}"


def _charts(wins: list[Json]) -> Json:
    if not wins:
        return {}
    from sapper.server.charts import progress_chart

    series = {
        "Time in seconds": [win["time_ms"] / 1000 for win in wins],
        "3BV/s": [win["bbbv"] * 1000 / win["time_ms"] for win in wins if win["time_ms"]],
    }
    return {
        name: progress_chart(
            values, f"{name}, win by win: from {values[0]:.2f} to {values[-1]:.2f}"
        )
        for name, values in series.items()
        if values
    }


def _level_title(result: Json) -> str:
    level = result["level"]
    if GAMES[result["game"]].seats > 1:
        return str(level if level == results.BOTH_SEATS else f"against {_opponent(level)}")
    title = TITLES.get(level) or level.replace("x", "×")
    return f"{title}, no-guess" if result["no_guess"] else title


def _opponent(level: str) -> str:
    return "a friend" if level == results.FRIEND else level.capitalize()


def _helpers(request: Request) -> Json:
    """What the templates call."""
    return {
        "titles": TITLES,
        "game_titles": {name: game.title for name, game in GAMES.items()},
        "level_title": _level_title,
        "outcome_title": lambda outcome: OUTCOMES.get(outcome, outcome.capitalize()),
        "day": lambda at_ms: datetime.fromtimestamp(at_ms / 1000).date().isoformat(),
        "to_page": lambda number: "?" + urlencode({**request.query_params, "page": number}),
    }
