"""The games that anyone on this server may join, for the lobby's list."""

from dataclasses import dataclass
from pkgutil import resolve_name

from sqlalchemy import Connection

from sapper.catalog import GAMES
from sapper.core.i18n import tr
from sapper.rooms.clock import now_ms
from sapper.store.queries import invitations

MAX_OF_A_KIND = 8
"""Invitations have this many places, and so has each game, so that none crowds out the others."""


@dataclass(frozen=True, slots=True)
class OpenGame:
    address: str
    title: str
    detail: str
    maker: str | None
    """The name that its maker goes by there."""
    yours: bool
    """Whether the reader is in it already."""


def open_games(connection: Connection, player: str | None) -> list[OpenGame]:
    """It loads no room, because every lobby that is on a screen asks every few seconds."""
    found: list[OpenGame] = []
    for listing in GAMES.values():
        if listing.open_games:
            found += resolve_name(listing.open_games)(connection, player)[:MAX_OF_A_KIND]
    listed = invitations.listed(connection, now_ms(), MAX_OF_A_KIND)
    return found + [_describe(invitation, player) for invitation in listed]


def _describe(invitation: invitations.Listed, player: str | None) -> OpenGame:
    address, title = f"/{invitation.game}/{invitation.room}", tr(GAMES[invitation.game].title)
    yours = invitation.maker == player
    return OpenGame(address, title, tr("One seat is free"), invitation.name, yours)
