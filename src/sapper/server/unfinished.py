"""Describes a player's unfinished games, for the lobby and for the page that lists them all."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from sapper.catalog import GAMES
from sapper.core.i18n import tr
from sapper.rooms.hub import Hub
from sapper.rooms.room import Room
from sapper.store.errors import NoSuchRoomError
from sapper.store.queries import recent

_AUTOMATIC_EVENTS = [kind for listing in GAMES.values() for kind in listing.automatic_events]


@dataclass(frozen=True, slots=True)
class UnfinishedGame:
    address: str
    title: str
    opponent: str | None
    summary: str
    last_played: datetime
    in_contest: bool


async def unfinished_games(
    hub: Hub, player: str | None, limit: int, skip: int = 0, game: str | None = None
) -> tuple[list[UnfinishedGame], bool]:
    """The latest first, and whether there are older ones."""
    if player is None:
        return [], False
    kinds = [game] if game else list(GAMES)
    query = partial(recent.unfinished, player=player, games=kinds, automatic=_AUTOMATIC_EVENTS)
    found = await hub.database.read(partial(query, limit=limit + 1, skip=skip))
    games = []
    for room_id, at_ms in found[:limit]:
        with suppress(NoSuchRoomError):  # It was deleted after the query.
            async with hub.visit(room_id) as room:
                if room.listing.practice(room.state) == "tutorial":
                    continue
                # Loading a room can end it, and a sign-in can reseat it.
                if room.result is None and room.seats_of(player):
                    games.append(_describe(room, player, at_ms))
    return games, len(found) > limit


def _describe(room: Room, player: str, at_ms: int) -> UnfinishedGame:
    summary = room.listing.summary(room.observation(player))
    played = datetime.fromtimestamp(at_ms // 1000, UTC)
    return UnfinishedGame(
        room.address,
        tr(room.listing.title),
        _opponent(room, player),
        summary,
        played,
        room.in_contest,
    )


def _opponent(room: Room, player: str) -> str | None:
    if room.listing.seats == 1:
        return None
    if len(yours := room.seats_of(player)) > 1:
        return tr("Two at this screen")
    other = room.match.seats[1 - yours[0]]
    if other.computer:
        return tr("Against the computer ({level})", level=tr(other.computer.capitalize()))
    if room.turn is None:
        return tr("Waiting for a friend")
    if room.turn.seat in yours:
        return (
            tr("Your turn against {name}", name=other.name)
            if other.name
            else tr("Your turn against your friend")
        )
    return tr("{name}’s turn", name=other.name) if other.name else tr("Your friend’s turn")
