"""Starting games."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response

from sapper.accounts import names
from sapper.catalog import GAMES
from sapper.core import chance
from sapper.core.codec import MalformedError, parse
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr
from sapper.core.listing import Listing
from sapper.core.room_log import Occupant
from sapper.rooms import codes, listed
from sapper.server.bodies import NewGame, PlayOn, RoomLink, SeatRequest, room_link
from sapper.server.context import hub_of, name_of, player_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import NEW_GAME, WORKER_JOB
from sapper.server.validation import JsonBody

router = APIRouter(prefix="/api/games")

IdempotencyKey = Annotated[
    str | None,
    Header(max_length=64, description="A player who repeats a key gets the game that it made."),
]


@router.post("", status_code=201, dependencies=[NEW_GAME])
async def create(
    request: Request,
    response: Response,
    body: JsonBody[NewGame],
    idempotency_key: IdempotencyKey = None,
) -> RoomLink:
    if body.game not in GAMES:
        raise MalformedError(tr("The game must be one of: {games}.", games=", ".join(GAMES)))
    listing = GAMES[body.game]
    options: object = parse(listing.options, body.options)
    player = ensure_player(request, response)
    seats = _occupants(listing, body.seats, player)
    if listing.seats > 1:
        seats = _with_own_name(seats, name_of(request))
    if body.match and listing.seats == 1:
        raise MalformedError(
            tr("{game} is a game for one, so it takes no match.", game=tr(listing.title))
        )
    if body.match and body.match.clock_seconds and any(who.computer for who in seats):
        raise MalformedError(tr("A clock is for games between two people."))
    if body.listed and Occupant() not in seats:
        raise MalformedError(tr("Only a game with a seat for a friend can be listed."))
    hub = hub_of(request)
    room_id = codes.id_for(player, idempotency_key)
    room = await hub.create(listing, options, seats, body.match, room_id)
    if body.listed:
        await listed.add(hub.database, room)
    return room_link(room)


@router.post("/{room_id}/again", status_code=201, dependencies=[NEW_GAME])
async def again(request: Request, room_id: str, idempotency_key: IdempotencyKey = None) -> RoomLink:
    hub, player = hub_of(request), player_of(request)
    async with hub.visit(room_id) as room:
        return room_link(await hub.again(room, player, codes.id_for(player, idempotency_key)))


@router.post("/{room_id}/play-on", status_code=201, dependencies=[NEW_GAME, WORKER_JOB])
async def play_on(
    request: Request, response: Response, room_id: str, body: JsonBody[PlayOn]
) -> RoomLink:
    """A game against the computer, from a position in a finished game for two.

    It begins just before that step's move, with new dice or mines, and counts in no tally.
    """
    hub = hub_of(request)
    async with hub.visit(room_id) as room:
        room.require_whole_board(player_of(request))
        listing, state = room.listing, room.state
        if listing.play_on is None:
            raise MalformedError(
                tr("A game of {game} cannot be played on in this way.", game=tr(listing.title))
            )
        if room.result is None:
            raise IllegalMoveError(
                "This game must end before it can be played on.", "game_not_over"
            )
        earlier = next((who.computer for who in room.match.seats if who.computer), None)
    level = (earlier or listing.levels[-1]) if body.level is None else body.level
    wanted = tuple(SeatRequest(computer=None if seat == body.seat else level) for seat in (0, 1))
    seats = _occupants(listing, wanted, ensure_player(request, response))
    events = await hub.workers.run(partial(listing.play_on, state, body.step, chance.new_secret()))
    return room_link(
        await hub.create_from(listing, events, _with_own_name(seats, name_of(request)))
    )


def _occupants(
    listing: Listing, requested: tuple[SeatRequest, ...] | None, player: str
) -> list[Occupant]:
    requested = (SeatRequest(),) * listing.seats if requested is None else requested
    if len(requested) != listing.seats:
        raise MalformedError(
            tr(
                "The number of seats in {game} is {seats}.",
                game=tr(listing.title),
                seats=listing.seats,
            )
        )
    if all(seat.computer is not None for seat in requested):
        raise MalformedError(tr("At least one seat must be a person's."))
    if all(seat.friend or seat.computer is not None for seat in requested):
        raise MalformedError(tr("At least one seat must be yours."))
    if any(seat.computer not in (None, *listing.levels) for seat in requested):
        raise MalformedError(
            tr("The computer's level must be one of: {levels}.", levels=", ".join(listing.levels))
        )
    return [
        Occupant(computer=seat.computer)
        if seat.computer or seat.friend
        else Occupant(player, names.tidied(seat.name))
        for seat in requested
    ]


def _with_own_name(seats: list[Occupant], name: str | None) -> list[Occupant]:
    """The player's name goes to the first of their seats that was left without one."""
    blank = next((seat for seat, who in enumerate(seats) if who.player and not who.name), None)
    if blank is None or any(who.name == name for who in seats):
        return seats
    return [replace(who, name=name) if seat == blank else who for seat, who in enumerate(seats)]
