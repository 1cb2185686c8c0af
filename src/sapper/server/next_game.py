"""Starting a game over the socket of the one before it, which saves a page two round trips."""

from dataclasses import dataclass, field
from typing import Any, Literal

from starlette.requests import HTTPConnection

from sapper.core.codec import MalformedError, parse
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr
from sapper.core.room_log import Occupant
from sapper.rooms import codes
from sapper.rooms.request import check_id
from sapper.rooms.room import Room
from sapper.server.context import hub_of, player_of
from sapper.server.gate.admission import admit_new_game

TYPES = ("next", "again")


@dataclass(frozen=True, slots=True)
class NextGame:
    """Asks for a new game of the same kind, or with `again` for the same layout."""

    type: Literal["next", "again"]
    id: str
    """It acts as the `Idempotency-Key` of the same request over HTTP."""
    options: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_id(self.id)
        if self.type == "again" and self.options:
            raise ValueError(tr("A game that is played again takes no options."))


async def create(socket: HTTPConnection, previous: Room, wanted: NextGame) -> Room:
    hub, player, listing = hub_of(socket), player_of(socket), previous.listing
    if listing.seats != 1:
        raise MalformedError(tr("Only a game for one can be started over a socket."))
    if player is None:  # A socket cannot give a newcomer a cookie.
        raise IllegalMoveError("Start your first game over HTTP, to get a cookie.", "no_cookie")
    await admit_new_game(socket)
    room_id = codes.id_for(player, wanted.id)
    if wanted.type == "again":
        return await hub.again(previous, player, room_id)
    options: object = parse(listing.options, wanted.options)
    return await hub.create(listing, options, [Occupant(player)], room_id=room_id)
