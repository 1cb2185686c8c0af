"""The library of a player's games, and deleting one of them."""

from functools import partial
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from sapper.accounts.game_deletion import delete_game, is_deletable
from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.i18n import tr
from sapper.core.scores import SortableMeasure
from sapper.records import library
from sapper.records.rows import StoredResult
from sapper.server import library_filters as filters
from sapper.server import titles
from sapper.server.bodies import Confirmation, EmptyAnswer
from sapper.server.context import hub_of, player_of, session_watcher_of
from sapper.server.render import page, render
from sapper.server.validation import JsonBody

router = APIRouter()


@page(router, "/games")
async def games(request: Request) -> Response:
    """The manual lists the query parameters. A bad one is explained above the filters."""
    player = player_of(request) or ""
    query = {name: value for name, value in request.query_params.items() if value}
    search, cursor, backwards, refusal = library.Search(), None, False, None
    try:
        search = filters.read_search(query)
        cursor, backwards = filters.read_cursor(query)
    except MalformedError as error:
        refusal = str(error)

    def gather(connection: Connection) -> tuple[library.Page, list[tuple[str, str]]]:
        found = library.Page([], None, None)
        if not refusal:
            found = library.page(connection, player, search, cursor, backwards=backwards)
        return found, library.tallied_levels(connection, player)

    found, played = await hub_of(request).database.read(gather)
    offered = [query["game"]] if query.get("game") in GAMES else list(GAMES)
    levels = {game: _levels(game, played) for game in offered}
    level = search.level or query.get("level")
    is_listed = any(level in it for it in levels.values())
    if search.level and not (is_listed or found.games):
        refusal = tr(
            "No game was found at a level called “{level}”. Choose a level from the list.",
            level=level,
        )
    kept = {name: value for name, value in query.items() if name not in ("after", "before")}
    values = {
        "query": kept,
        "search": search,
        "refusal": refusal,
        "found": found,
        "is_first_page": cursor is None,
        "levels": levels,
        "level": level,
        "level_is_listed": is_listed,
        "outcomes": titles.usual_outcomes(),
        "modes": {name: tr(mode.title) for name, mode in filters.MODES.items()},
        "styles": {name: it for name, it in filters.STYLES.items() if it[0] in offered},
        "measure_owners": filters.MEASURE_OWNERS,
        "sorts": filters.sorts(offered),
        "columns": _columns(search, found.games),
        "listings": GAMES,
        "titles": titles,
        "is_deletable": is_deletable,
        "write_cursor": filters.write_cursor,
        "address": lambda **more: f"/games?{urlencode(kept | more)}",
    }
    return render(request, "library.html", values, 400 if refusal else 200)


@router.post("/api/games/{room_id}/delete")
async def delete(request: Request, room_id: str, body: JsonBody[Confirmation]) -> EmptyAnswer:
    """Deletes one of the caller's imports or practice games."""
    if not body.confirmed:
        raise MalformedError(tr("Deleting a game cannot be undone, so it must be confirmed."))
    hub = hub_of(request)
    async with hub.visit(room_id):
        await hub.database.write(
            partial(delete_game, player=player_of(request) or "", room=room_id)
        )
    await session_watcher_of(request).catch_up()
    return {}


def _levels(game: str, played: list[tuple[str, str]]) -> dict[str, str]:
    """Titles by name: the game's ranked levels, and then any other that the player has played."""
    ranked = GAMES[game].records.rankings
    names = [it for it in ranked.levels if it not in ranked.combined] if ranked else []
    names += [*GAMES[game].levels, *(level for owner, level in played if owner == game)]
    return {name: titles.level(game, name) for name in names}


def _columns(search: library.Search, shown: list[StoredResult]) -> dict[str, SortableMeasure]:
    """The usual measures of the games on the page, and the one that they are sorted by."""
    present = {result.game for result in shown}
    libraries = [game.records.library for name, game in GAMES.items() if name in present]
    return {
        name: it.measures[name]
        for it in libraries
        for name in (*it.columns, search.sort)
        if name in it.measures
    }
