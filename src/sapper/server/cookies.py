"""Hands out the cookie by which a player is known."""

from fastapi import Request, Response

from sapper.players import guests
from sapper.server.context import COOKIE, player_of

COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


def welcome(request: Request, response: Response) -> str:
    """The player behind a request. A newcomer gets a cookie, and an old hand's is renewed."""
    player = player_of(request)
    token = request.cookies[COOKIE] if player else guests.new_token()
    give_cookie(response, token)
    return player or guests.hash_of(token)


def give_cookie(response: Response, token: str) -> None:
    response.set_cookie(COOKIE, token, COOKIE_SECONDS, httponly=True, samesite="lax")
