"""The lobby and the game pages."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response

from sapper.catalog import GAMES, Listing
from sapper.game import Json
from sapper.rooms.room import Room
from sapper.server import network
from sapper.server.context import hub_of, player_of, site_of
from sapper.server.cookies import welcome
from sapper.server.render import qr_code, render
from sapper.store.queries import recent

UNFINISHED_SHOWN = 6

router = APIRouter(include_in_schema=False)
page = partial(router.api_route, methods=["GET", "HEAD"])


@page("/")
async def lobby(request: Request) -> Response:
    site = site_of(request)
    addresses = network.shared_addresses(site)
    values = {
        "unfinished": await _unfinished(request),
        "command": site.share_command,
        "loopback": network.is_loopback(site.host),
        "public": bool(site.public_url),
        "addresses": addresses,
        "qr": qr_code(addresses[0]) if addresses else None,
    }
    return render(request, "lobby.html", values)


@page("/{game}")
async def new_game(request: Request, game: str) -> Response:
    # The page starts the game, so merely fetching this address stores nothing.
    return _game_page(request, _listing(game), room_id="")


@page("/{game}/rules")
async def rules(request: Request, game: str) -> Response:
    listing = _listing(game)
    return render(request, f"{game}/rules.html", {"game": listing, **listing.page})


@page("/{game}/{room_id}")
async def stored_game(request: Request, game: str, room_id: str) -> Response:
    listing = _listing(game)
    async with hub_of(request).visit(room_id, game):
        return _game_page(request, listing, room_id)


@page("/{game}/{room_id}/review")
async def review(request: Request, game: str, room_id: str) -> Response:
    listing = _listing(game)
    if "review" not in listing.advice:
        raise HTTPException(404)
    async with hub_of(request).visit(room_id, game) as room:
        listing.advice["review"].admit(room.view(player_of(request)))
    return render(request, f"{game}/review.html", {"game": listing, "room_id": room_id})


def _listing(game: str) -> Listing:
    if game not in GAMES:
        raise HTTPException(404)
    return GAMES[game]


def _game_page(request: Request, listing: Listing, room_id: str) -> Response:
    values = {"game": listing, "room_id": room_id, **listing.page}
    response = render(request, f"{listing.name}/play.html", values)
    welcome(request, response)
    return response


async def _unfinished(request: Request) -> list[Json]:
    hub, player = hub_of(request), player_of(request)
    if player is None:
        return []
    query = partial(recent.unfinished, player=player, limit=UNFINISHED_SHOWN)
    games = []
    for room_id in await hub.database.read(query):
        async with hub.visit(room_id) as room:
            parts = _whose_turn(room, player), room.listing.summary(room.view(player))
            summary = " · ".join(filter(None, parts))
            games.append({"address": room.address, "title": room.listing.title, "summary": summary})
    return games


def _whose_turn(room: Room, player: str) -> str | None:
    if not room.match.friends:
        return None
    if room.turn is None:
        return "Waiting for a friend"
    [yours] = room.seats_of(player)
    name = room.match.seats[1 - yours].name
    if room.turn.seat == yours:
        return f"Your turn against {name or 'your friend'}"
    return f"{name or 'Your friend'}’s turn"
