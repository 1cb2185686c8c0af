"""The lobby and the game pages."""

from contextlib import suppress
from functools import partial
from pkgutil import resolve_name

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from sapper.catalog import GAMES
from sapper.core.listing import Listing
from sapper.server import network
from sapper.server.context import hub_of, player_of, site_of
from sapper.server.cookies import ensure_player
from sapper.server.open_games import open_games
from sapper.server.render import page, qr_code, render
from sapper.server.unfinished import unfinished_games
from sapper.server.validation import PageNumber
from sapper.store.errors import NoSuchRoomError

UNFINISHED_IN_LOBBY, UNFINISHED_ON_A_PAGE = 6, 24

router = APIRouter()


@page(router, "/")
async def lobby(request: Request) -> Response:
    site = site_of(request)
    addresses = network.shared_addresses(site)
    hub, player = hub_of(request), player_of(request)
    games, more = await unfinished_games(hub, player, UNFINISHED_IN_LOBBY)
    values = {
        **await hub.database.read(partial(_read_lobby, player=player)),
        "unfinished": games,
        "has_older": more,
        "command": site.share_command,
        "loopback": network.is_loopback(site.host),
        "public": bool(site.public_url),
        "addresses": addresses,
        "qr": qr_code(addresses[0]) if addresses else None,
    }
    return render(request, "lobby.html", values)


@page(router, "/open-games")
async def open_games_list(request: Request) -> Response:
    """The lobby's list alone, which the lobby fetches to stay up to date."""
    found = await hub_of(request).database.read(partial(open_games, player=player_of(request)))
    return render(request, "open_games.html", {"open_games": found})


@page(router, "/unfinished")
async def unfinished(request: Request, number: PageNumber = 1) -> Response:
    hub, player, size = hub_of(request), player_of(request), UNFINISHED_ON_A_PAGE
    games, more = await unfinished_games(hub, player, size, skip=(number - 1) * size)
    values = {"unfinished": games, "has_older": more, "number": number}
    return render(request, "unfinished.html", values)


@page(router, "/{game}")
async def new_game(request: Request, game: str, resume: str | None = None) -> Response:
    listing = _listing(game)
    if resume is not None and (address := await _game_to_resume(request, game, resume)):
        return RedirectResponse(address, 303)
    # The page starts the game, so merely fetching this address stores nothing.
    return _game_page(request, listing, room_id="")


@page(router, "/{game}/rules")
async def rules(request: Request, game: str) -> Response:
    listing = _listing(game)
    return render(request, f"{game}/rules.html", {"game": listing, **listing.template_values})


@page(router, "/{game}/{room_id}")
async def stored_game(request: Request, game: str, room_id: str) -> Response:
    listing = _listing(game)
    async with hub_of(request).visit(room_id, game):
        return _game_page(request, listing, room_id)


@page(router, "/{game}/{room_id}/review")
async def review(request: Request, game: str, room_id: str) -> Response:
    listing = _listing(game)
    if "review" not in listing.advice:
        raise HTTPException(404)
    async with hub_of(request).visit(room_id, game) as room:
        listing.advice["review"].admit(room.observation(player_of(request)))
    return render(request, f"{game}/review.html", {"game": listing, "room_id": room_id})


def _read_lobby(connection: Connection, player: str | None) -> dict[str, object]:
    sections = {
        name: resolve_name(listing.lobby_section)(connection, player)
        for name, listing in GAMES.items()
        if listing.lobby_section
    }
    return {"sections": sections, "open_games": open_games(connection, player)}


def _listing(game: str) -> Listing:
    if game not in GAMES:
        raise HTTPException(404)
    return GAMES[game]


def _game_page(request: Request, listing: Listing, room_id: str) -> Response:
    values = {"game": listing, "room_id": room_id, **listing.template_values}
    response = render(request, f"{listing.name}/play.html", values)
    ensure_player(request, response)
    return response


async def _game_to_resume(request: Request, game: str, current: str) -> str | None:
    """The address of the room `current` if it is still on, or else of the latest that is.

    A race or daily game is passed over, because its page cannot start an ordinary one.
    """
    hub = hub_of(request)
    with suppress(NoSuchRoomError):
        async with hub.visit(current, game) as room:
            if room.result is None and not room.in_contest:
                return room.address
    latest, _ = await unfinished_games(hub, player_of(request), UNFINISHED_IN_LOBBY, game=game)
    return next((it.address for it in latest if not it.in_contest), None)
