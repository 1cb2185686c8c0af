"""What a route can ask about its request."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from sapper.players import guests
from sapper.rooms.hub import Hub

COOKIE = "sapper"


@dataclass(frozen=True, slots=True)
class Site:
    """Where the server listens."""

    host: str = "127.0.0.1"
    port: int = 0
    command: str = "sapper"
    """What the user typed to start Sapper."""


def hub_of(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def player_of(connection: HTTPConnection) -> str | None:
    return guests.player_for(connection.cookies.get(COOKIE))
