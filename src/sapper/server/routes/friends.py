"""Inviting a friend, and taking the seat."""

from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from sapper.core.codec import parse
from sapper.core.game import IllegalMoveError, Json
from sapper.rooms import codes
from sapper.server import network
from sapper.server.context import hub_of, name_of, player_of, site_of
from sapper.server.cookies import ensure_player
from sapper.server.gate.admission import guesser_of, meters_of
from sapper.server.messages import Acceptance, read_body, room_link
from sapper.server.render import qr_code, render
from sapper.store.queries import log

router = APIRouter()


@router.get("/api/games/{room_id}/invitation")
async def invitation(request: Request, room_id: str) -> Json:
    async with hub_of(request).visit(room_id) as room:
        if not room.seats_of(player_of(request)):
            raise IllegalMoveError("Only a player of this game can invite someone to it.")
        if room.match.code is None:
            raise IllegalMoveError("This game has no seat for a friend.")
        path, code = room.address.lstrip("/"), room.match.code
    site, asked_at = site_of(request), str(request.base_url)
    shared = network.addresses_for_a_friend(site, asked_at)
    first, *others = shared or [asked_at]
    unreachable = "loopback" if network.is_loopback(site.host) else "offline"
    return {
        "link": first + path,
        "qr": qr_code(first + path),
        "code": codes.spell(code),
        "join": first + "join",
        "other_links": [other + path for other in others],
        "reach": "network" if shared else unreachable,
        "command": site.share_command,
    }


@router.post("/api/games/{room_id}/accept")
async def accept(request: Request, response: Response, room_id: str) -> Json:
    acceptance = parse(Acceptance, await read_body(request))
    async with hub_of(request).visit(room_id) as room:
        name = acceptance.clean_name or name_of(request)
        seat = await room.accept(ensure_player(request, response), name)
        return {**room_link(room), "seat": seat}


@router.api_route("/join", methods=["GET", "HEAD"])
async def join(request: Request, code: str = "") -> Response:
    def form(problem: str | None, status: int) -> Response:
        return render(request, "join.html", {"code": code[:40], "problem": problem}, status)

    if not code.strip():
        return form(None, 200)
    if (meant := codes.read_code(code)) is None:
        return form("A code has eight letters and digits, such as 7KQ2-M9XD.", 400)
    found = await hub_of(request).database.read(partial(log.find_by_code, code=meant))
    if not meters_of(request).codes.may_learn(guesser_of(request), right=found is not None):
        refusal = form("That was too many wrong codes. Wait a minute, and try again.", 429)
        refusal.headers["Retry-After"] = "60"
        return refusal
    if found is None:
        return form("No game has this code. It may be mistyped, or the game may be over.", 404)
    return RedirectResponse(f"/{found.game}/{found.id}", 303)
