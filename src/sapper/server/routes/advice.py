"""Advice on a game, of whatever kinds its listing offers."""

import secrets
from functools import partial, reduce
from inspect import signature
from operator import or_
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from typing_extensions import is_typeddict

from sapper.catalog import GAMES
from sapper.core.codec import MalformedError
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr, trp
from sapper.rooms import request as requests
from sapper.rooms.clock import now_ms
from sapper.server.context import hub_of, player_of
from sapper.server.gate.admission import WORKER_JOB
from sapper.server.validation import documented

router = APIRouter(prefix="/api/games")


def _answer_type() -> Any:
    """The union of the TypedDicts that the games' advice functions return."""
    functions = [advice.give for listing in GAMES.values() for advice in listing.advice.values()]
    returned = (signature(function, eval_str=True).return_annotation for function in functions)
    return reduce(or_, (cls if is_typeddict(cls) else dict[str, Any] for cls in returned))


@router.post(
    "/{room_id}/advice/{kind}", dependencies=[WORKER_JOB], response_model=documented(_answer_type())
)
async def advise(request: Request, room_id: str, kind: str) -> JSONResponse:
    hub, player = hub_of(request), player_of(request)
    async with hub.visit(room_id) as room:
        listing, seats = room.listing, room.seats_of(player)
        if (advice := listing.advice.get(kind)) is None:
            kinds = ", ".join(listing.advice) or trp("an empty list", "none")
            raise MalformedError(
                tr(
                    "The kinds of advice in {game} are: {kinds}.",
                    game=tr(listing.title),
                    kinds=kinds,
                )
            )
        if room.match.friends and (not room.result or room.result.reason == "cancelled"):
            raise IllegalMoveError(
                "In a game between friends, advice waits until it is decided.",
                "advice_before_result",
            )
        if not room.result and len(seats) > 1 and not advice.at_one_screen:
            raise IllegalMoveError(
                "In a game between two people, advice waits until it is decided.",
                "advice_at_one_screen",
            )
        if not room.result and not seats:
            raise IllegalMoveError(
                "Only a player of this game can ask for advice while it runs.", "advice_not_player"
            )
        room.require_whole_board(player)
        # The answer is about this observation, whatever is played while the command is stored.
        observation = room.observation(player)
        if (command := advice.admit(observation)) is not None:
            # No page can send an id with a colon, so none can block this one.
            command_id = f"advice:{secrets.token_hex(8)}"
            number = room.turn.number if room.turn else None
            await room.submit(seats, requests.Request(command_id, command, number, now_ms()))
    return JSONResponse(await hub.workers.run(partial(advice.give, observation)))
