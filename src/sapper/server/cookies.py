"""Sets the session cookie that identifies a player.

A browser keeps whichever cookie arrives last. So a response that may race with a sign-in in
another tab sets none, or it would sign that tab out again.
"""

from fastapi import Request, Response

from sapper.accounts import guests
from sapper.accounts.sessions import SessionEndedError
from sapper.rooms.clock import now_ms
from sapper.server.context import COOKIE, caller_of, player_of, session_watcher_of

COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
RENEWED, RENEWED_SECONDS = "sapper_renewed", 24 * 3600
"""While a browser has this second cookie, the first is not renewed."""


def ensure_player(request: Request, response: Response) -> str:
    """The player behind a request. A newcomer gets a cookie, and others' are renewed daily."""
    caller = caller_of(request)
    if player := player_of(request):
        if RENEWED not in request.cookies and session_watcher_of(request).is_current(caller):
            give_cookie(response, request.cookies[COOKIE])
        return player
    token = guests.new_token()
    if not caller.stored.is_just_replaced(now_ms()):
        give_cookie(response, token)
    elif request.method == "POST":  # With no cookie, nobody would own what it stores.
        raise SessionEndedError
    return guests.hash_of(token)


def give_cookie(response: Response, token: str) -> None:
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, httponly=True, samesite="lax")
    response.set_cookie(RENEWED, "1", RENEWED_SECONDS, httponly=True, samesite="lax")
