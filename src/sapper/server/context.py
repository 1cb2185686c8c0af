"""Accessors for a request's caller and for the application's shared objects."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from sapper.accounts import guests
from sapper.accounts.accounts import Account
from sapper.rooms.hub import Hub
from sapper.server.session_watcher import Caller, SessionWatcher

COOKIE = "sapper"
HEALTH = "/healthz"


@dataclass(frozen=True, slots=True)
class Site:
    """Where the server listens."""

    host: str = "127.0.0.1"
    port: int = 0
    share_command: str = "sapper serve --host 0.0.0.0"
    """The command that starts this server again, open to other devices."""
    public_url: str | None = None
    """Where players reach it, if the host said so. It ends in a slash."""


def hub_of(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def session_watcher_of(connection: HTTPConnection) -> SessionWatcher:
    watcher: SessionWatcher = connection.app.state.session_watcher
    return watcher


async def identify(connection: HTTPConnection) -> None:
    """Looks up the session before every route, so that the accessors below need no await."""
    if connection.scope["path"] == HEALTH:  # A query could outlast the check's timeout.
        return
    session = guests.session_for(connection.cookies.get(COOKIE))
    connection.state.caller = await session_watcher_of(connection).identify(session)


def caller_of(connection: HTTPConnection) -> Caller:
    return getattr(connection.state, "caller", Caller())


def account_of(connection: HTTPConnection) -> Account | None:
    return caller_of(connection).account


def player_of(connection: HTTPConnection) -> str | None:
    return account.id if (account := account_of(connection)) else None


def name_of(connection: HTTPConnection) -> str | None:
    return account.name if (account := account_of(connection)) else None
