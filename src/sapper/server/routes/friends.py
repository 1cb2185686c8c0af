"""Inviting a friend, and taking the seat."""

from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from sapper.accounts import names
from sapper.core.game import IllegalMoveError
from sapper.core.i18n import tr
from sapper.rooms import codes
from sapper.server import network
from sapper.server.bodies import Acceptance, AcceptedSeat, Invitation, room_link
from sapper.server.context import hub_of, name_of, player_of, site_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import address_key_of, limiters_of
from sapper.server.render import page, qr_code, render
from sapper.server.validation import JsonBody
from sapper.store.queries import log

router = APIRouter()


@router.get("/api/games/{room_id}/invitation")
async def invitation(request: Request, room_id: str) -> Invitation:
    async with hub_of(request).visit(room_id) as room:
        if not room.seats_of(player_of(request)):
            raise IllegalMoveError(
                "Only a player of this game can invite someone to it.", "invite_not_player"
            )
        if room.match.code is None:
            raise IllegalMoveError("This game has no seat for a friend.", "no_friend_seat")
        return invitation_to(request, room.address, codes.spell(room.match.code))


def invitation_to(request: Request, address: str, code: str) -> Invitation:
    site, request_url, path = site_of(request), str(request.base_url), address.lstrip("/")
    shared = network.addresses_for_a_friend(site, request_url)
    first, *others = shared or [request_url]
    loopback = network.is_loopback(site.host)
    return {
        "link": first + path,
        "qr": qr_code(first + path),
        "code": code,
        "join": first + "join",
        "other_links": [other + path for other in others],
        "reach": "network" if shared else "loopback" if loopback else "offline",
        "command": site.share_command,
    }


@router.post("/api/games/{room_id}/accept")
async def accept(
    request: Request, response: Response, room_id: str, body: JsonBody[Acceptance]
) -> AcceptedSeat:
    async with hub_of(request).visit(room_id) as room:
        name = names.tidied(body.name) or name_of(request)
        seat = await room.accept(ensure_player(request, response), name)
        return {**room_link(room), "seat": seat}


@page(router, "/join")
async def join(request: Request, code: str = "") -> Response:
    def form(problem: str | None, status: int) -> Response:
        return render(request, "join.html", {"code": code[:40], "problem": problem}, status)

    if not code.strip():
        return form(None, 200)
    if (normalised := codes.read_code(code)) is None:
        return form(tr("A code has eight letters and digits, such as 7KQ2-M9XD."), 400)
    found = await hub_of(request).database.read(partial(log.find_by_code, code=normalised))
    if not limiters_of(request).codes.allow(address_key_of(request), right=found is not None):
        refusal = form(tr("That was too many wrong codes. Wait a minute, and try again."), 429)
        refusal.headers["Retry-After"] = "60"
        return refusal
    if found is None:
        return form(tr("No game has this code. It may be mistyped, or the game may be over."), 404)
    return RedirectResponse(f"/{found.game}/{found.id}", 303)
